package dev.reckon.engine.rollup;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.build.Refresh;
import dev.reckon.engine.rollup.build.SourceChanges;
import dev.reckon.engine.rollup.build.SourceTable;
import dev.reckon.engine.rollup.build.Survey;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.engine.rollup.store.CheckedLevel;
import dev.reckon.engine.rollup.store.Manifest;
import dev.reckon.engine.rollup.store.RollupFolder;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One state of a rollup. It remembers what it last found, so that while nothing changes it only looks at file times. */
final class OpenRollup {
    private record Judged(
            CatalogTable source,
            Optional<SourceChanges> changes,
            List<CheckedLevel> checked,
            List<StoredLevel> levels) {}

    private final RollupFolder folder;
    private final Manifest manifest;
    private final Consumer<String> warnings;
    private List<CheckedLevel> checked = List.of();
    private Optional<Judged> judged = Optional.empty();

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

    /** The times at which the source has changed since. If that cannot be told, all. */
    synchronized ValueSet staleTimes(CatalogTable source, Catalog catalog, Survey survey) {
        return judge(source, catalog, survey)
                .changes()
                .map(SourceChanges::stale)
                .orElse(ValueSet.ALL);
    }

    /** The levels, each with the times at which it agrees with this snapshot. */
    synchronized List<StoredLevel> levels(CatalogTable source, Catalog catalog, Survey survey) {
        return judge(source, catalog, survey).levels();
    }

    static String damage(CheckedLevel level) {
        return "Some files of " + level.table().name() + " are damaged or missing. Refresh the rollup.";
    }

    private Judged judge(CatalogTable source, Catalog catalog, Survey survey) {
        List<CheckedLevel> now = checked();
        Optional<Judged> sameSource =
                judged.filter(last -> last.source() == source || last.source().equals(source));
        if (sameSource.filter(last -> last.checked().equals(now)).isEmpty()) {
            Optional<SourceChanges> changes = sameSource
                    .flatMap(Judged::changes)
                    .or(() -> SourceTable.of(source, catalog).map(table -> compare(table, survey)));
            now.stream()
                    .filter(level -> !level.damaged().isEmpty())
                    .map(OpenRollup::damage)
                    .forEach(warnings);
            judged = Optional.of(new Judged(
                    source,
                    changes,
                    now,
                    changes.map(known -> stored(now, known)).orElse(List.of())));
        }
        return judged.orElseThrow();
    }

    private List<StoredLevel> stored(List<CheckedLevel> levels, SourceChanges changes) {
        Map<String, ValueSet> fed = changes.fed();
        List<StoredLevel> stored = new ArrayList<>();
        for (CheckedLevel each : levels) {
            ValueSet stale = each.level().buckets().around(changes.stale()).union(each.lost());
            ValueSet valid = each.covered().minus(TimeRanges.fewer(stale, Refresh.RANGES_OF_A_PLAN));
            stored.add(new StoredLevel(
                    each.level(),
                    Optional.ofNullable(definition().time()),
                    each.table(),
                    each.table().rows(),
                    valid,
                    fed));
        }
        return List.copyOf(stored);
    }

    private SourceChanges compare(SourceTable source, Survey survey) {
        // Then no stored row is valid, and a query need not wait to learn more.
        if (!definition().fits(source.table()) || SourceChanges.replacesAll(source, definition(), manifest.sources())) {
            return SourceChanges.everything(source);
        }
        List<Manifest.Source> seen =
                judged.flatMap(Judged::changes).map(SourceChanges::sources).orElse(List.of());
        try {
            return SourceChanges.of(source, survey, definition(), manifest.sources(), seen);
        } catch (ReckonException e) {
            warnings.accept("The rollup " + definition().name() + " cannot be used: " + e.getMessage());
            return SourceChanges.everything(source);
        }
    }
}
