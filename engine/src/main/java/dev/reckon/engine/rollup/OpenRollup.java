package dev.reckon.engine.rollup;

import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.build.Refresh;
import dev.reckon.engine.rollup.build.SourceChanges;
import dev.reckon.engine.rollup.build.Survey;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.engine.rollup.level.TimeSet;
import dev.reckon.engine.rollup.store.CheckedLevel;
import dev.reckon.engine.rollup.store.Manifest;
import dev.reckon.engine.rollup.store.RollupFolder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One state of a rollup. It remembers what it last found, so that while nothing changes it only looks at file times. */
final class OpenRollup {
    private record Judged(
            FileTable source, SourceChanges changes, List<CheckedLevel> checked, List<StoredLevel> levels) {}

    private final RollupFolder folder;
    private final Manifest manifest;
    private final Consumer<String> warnings;
    private List<CheckedLevel> checked = List.of();
    private @Nullable Judged judged;

    OpenRollup(RollupFolder folder, Manifest manifest, Consumer<String> warnings) {
        this.folder = folder;
        this.manifest = manifest;
        this.warnings = warnings;
    }

    Manifest manifest() {
        return manifest;
    }

    Definition definition() {
        return manifest.definition();
    }

    List<String> tableNames() {
        return definition().levels().stream().map(definition()::tableName).toList();
    }

    /** The levels' files as they are now. */
    synchronized List<CheckedLevel> checked() {
        List<CheckedLevel> before = checked;
        checked = IntStream.range(0, manifest.levels().size())
                .mapToObj(i -> before.isEmpty()
                        ? CheckedLevel.of(
                                folder.path(),
                                definition(),
                                definition().levels().get(i),
                                manifest.levels().get(i))
                        : before.get(i).checkedAgain())
                .toList();
        return checked;
    }

    /** How the source has changed since. If that cannot be told, all has. */
    synchronized SourceChanges changes(FileTable source, Backend backend) {
        return judge(source, backend).changes();
    }

    /** The levels, each with the times at which it agrees with this snapshot. */
    synchronized List<StoredLevel> levels(FileTable source, Backend backend) {
        return judge(source, backend).levels();
    }

    private Judged judge(FileTable source, Backend backend) {
        List<CheckedLevel> now = checked();
        Judged last = judged;
        boolean sameSource =
                last != null && (last.source() == source || last.source().equals(source));
        if (last != null && sameSource && last.checked().equals(now)) {
            return last;
        }
        SourceChanges changes = last != null && sameSource
                ? last.changes()
                : compare(
                        source,
                        backend,
                        last == null ? List.of() : last.changes().sources());
        List<StoredLevel> levels = new ArrayList<>();
        for (CheckedLevel level : now) {
            if (!level.damaged().isEmpty()) {
                warnings.accept(damage(level));
            }
            levels.add(stored(level, changes));
        }
        judged = new Judged(source, changes, now, List.copyOf(levels));
        return judged;
    }

    static String damage(CheckedLevel level) {
        return "Some files of " + level.table().name() + " are damaged or missing. Refresh the rollup.";
    }

    private StoredLevel stored(CheckedLevel checkedLevel, SourceChanges changes) {
        Level level = checkedLevel.level();
        TimeSet stale = changes.stale().inWholeBuckets(level.bucket()).union(checkedLevel.lost());
        return new StoredLevel(
                level,
                Optional.ofNullable(definition().time()),
                checkedLevel.table(),
                checkedLevel.table().rows(),
                checkedLevel.covered().minus(stale.inFewRanges(Refresh.RANGES_OF_A_PLAN)),
                changes.fed());
    }

    private SourceChanges compare(FileTable source, Backend backend, List<Manifest.Source> seen) {
        // If no file is left, no stored row is valid, and a query need not wait to learn more.
        if (definition().fits(source) && SourceChanges.keepsAny(source, definition(), manifest.sources())) {
            try {
                return SourceChanges.of(new Survey(backend, source), definition(), manifest.sources(), seen);
            } catch (ReckonException e) {
                warnings.accept("The rollup " + definition().name() + " cannot be used: " + e.getMessage());
            }
        }
        Map<DataFile, TimeSet> fed = new LinkedHashMap<>();
        source.files().forEach(file -> fed.put(file, TimeSet.ALL));
        boolean stillEmpty =
                fed.isEmpty() && manifest.sources().isEmpty() && definition().fits(source);
        return new SourceChanges(List.of(), fed, stillEmpty ? TimeSet.NONE : TimeSet.ALL);
    }
}
