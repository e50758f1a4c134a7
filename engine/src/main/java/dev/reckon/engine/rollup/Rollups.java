package dev.reckon.engine.rollup;

import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.build.Refresh;
import dev.reckon.engine.rollup.build.SourceTable;
import dev.reckon.engine.rollup.build.Survey;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.MergeType;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.engine.rollup.spec.Definer;
import dev.reckon.engine.rollup.spec.RollupSpec;
import dev.reckon.engine.rollup.spec.SpecReader;
import dev.reckon.engine.rollup.store.CheckedLevel;
import dev.reckon.engine.rollup.store.Manifest;
import dev.reckon.engine.rollup.store.RollupFolder;
import dev.reckon.engine.text.TextFiles;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rollups of one catalog. Safe for many threads and processes.
 *
 * {@snippet :
 * reckon.rollups().build(Path.of("metrics.json"));
 * reckon.connect().query("SELECT * FROM metrics_1day");
 * }
 */
public final class Rollups {
    private final Catalog tables;
    private final Backend backend;
    private final Survey survey;
    private final EmbeddedDuckDb duckDb;
    private final RollupShelf shelf;
    private final Consumer<String> warnings;
    private final ObjDoubleConsumer<String> progress;

    /**
     * The rollups that a folder of statistics holds of these tables.
     *
     * @param progress takes a task's name and the share of it that is done
     */
    public Rollups(
            Catalog tables,
            Backend backend,
            EmbeddedDuckDb duckDb,
            Path statistics,
            Consumer<String> warnings,
            ObjDoubleConsumer<String> progress) {
        this.tables = tables;
        this.backend = backend;
        this.survey = new Survey(backend, duckDb);
        this.duckDb = duckDb;
        this.shelf = new RollupShelf(statistics, tables.location(), warnings);
        this.warnings = warnings;
        this.progress = progress;
    }

    /**
     * Builds the rollup of a spec file. If it exists, only the buckets that changed are built again; if it exists with
     * another spec, it is replaced.
     */
    public RollupStatus build(Path spec) {
        return build(TextFiles.read(spec), spec.toString());
    }

    /** The same for a spec's text. */
    public RollupStatus build(String json) {
        return build(json, "The spec");
    }

    /**
     * Builds again the buckets that changed or came of age, in these rollups or, with no names, in all.
     *
     * @throws ReckonException for those that could not be refreshed, once the others have been
     */
    public List<RollupStatus> refresh(List<String> names) {
        List<RollupStatus> refreshed = new ArrayList<>();
        List<ReckonException> failures = new ArrayList<>();
        for (RollupFolder folder : names.isEmpty()
                ? shelf.folders()
                : names.stream().map(this::folderOf).toList()) {
            try {
                refresh(folder).ifPresent(refreshed::add);
            } catch (ReckonException e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw new ReckonException(
                    failures.stream().map(Throwable::getMessage).collect(Collectors.joining("\n")),
                    failures.getFirst());
        }
        refreshed.sort(Comparator.comparing(RollupStatus::name));
        return refreshed;
    }

    /** The rollups that can be read, by name. */
    public List<RollupStatus> list() {
        return shelf.rollups().stream()
                .map(rollup -> Statuses.of(rollup, staleTimes(rollup)))
                .toList();
    }

    /** Deletes a rollup. Its source is untouched. */
    public void drop(String name) {
        folderOf(name).write(RollupFolder.Writer::drop);
    }

    /** The tables, and beside them the levels under their own names. */
    public Catalog catalog() {
        return new RollupCatalog(tables, shelf, this::warnIfStale);
    }

    /**
     * The levels of a table's rollups, judged against this snapshot of it. The time column of a file that is new to
     * them is read, once.
     */
    public List<StoredLevel> levelsOf(CatalogTable source) {
        List<StoredLevel> levels = new ArrayList<>();
        for (OpenRollup rollup : shelf.rollups()) {
            if (rollup.definition().table().equals(source.name())) {
                levels.addAll(rollup.levels(source, tables, survey));
            }
        }
        return levels;
    }

    private RollupStatus build(String json, String origin) {
        RollupSpec written = SpecReader.read(json, origin);
        Definition checked;
        try {
            checked = define(written, source(written.table()));
            checkNames(checked);
        } catch (ReckonException e) {
            throw new ReckonException(origin + ": " + e.getMessage(), e);
        }
        if (!written.aggregations().isEmpty()
                && checked.levels().stream().noneMatch(level -> level.merge() == MergeType.ROLLUP)) {
            warnings.accept("No level has the mergeType rollup, so nothing is aggregated. The default is concat.");
        }
        TimeAxis time = checked.time();
        RollupSpec spec = written.pinnedTo(checked.table(), time == null ? null : time.unit());
        return shelf.folderOf(checked.name()).write(folder -> run(spec, folder, folder.current()));
    }

    private Optional<RollupStatus> refresh(RollupFolder folder) {
        return folder.write(writer -> {
            Optional<Manifest> before = folder.read();
            if (before.isEmpty()) {
                return Optional.empty();
            }
            try {
                return Optional.of(run(before.get().spec(), writer, before));
            } catch (ReckonException e) {
                throw new ReckonException(
                        "Cannot refresh the rollup " + before.get().definition().name() + ": " + e.getMessage(), e);
            }
        });
    }

    /** The snapshot is taken under the lock, so that a build that had to wait does not go back in time. */
    private RollupStatus run(RollupSpec spec, RollupFolder.Writer folder, Optional<Manifest> before)
            throws IOException {
        SourceTable source = source(spec.table());
        Definition definition = define(spec, source);
        if (before.isPresent() && !before.get().spec().equals(spec)) {
            warnings.accept("Replacing the rollup " + definition.name()
                    + ", which had another spec. To keep several of one table, give each a \"name\".");
        }
        folder.sweep();
        try {
            return Statuses.of(new Refresh(folder, definition, source, backend, duckDb)
                    .run(spec, before, share -> progress.accept("Rolling up " + definition.table(), share)));
        } finally {
            folder.sweep();
        }
    }

    private Definition define(RollupSpec spec, SourceTable source) {
        return Definer.define(spec, source.table(), numbers -> guessUnit(source, numbers));
    }

    private TimeUnit guessUnit(SourceTable source, Column numbers) {
        TimeUnit unit = survey.likelyUnit(source.table(), numbers)
                .orElseThrow(() -> new ReckonException(
                        "Add a \"timeUnit\", such as SECONDS or MILLISECONDS, to say what '%s' counts"
                                .formatted(numbers.name())));
        warnings.accept("Taking '%s' for %s since 1970, by its latest value. If that is wrong, add a \"timeUnit\"."
                .formatted(numbers.name(), Names.key(unit.name())));
        return unit;
    }

    private SourceTable source(@Nullable String written) {
        List<String> names = tables.namesOnOffer();
        if (written == null && names.size() != 1) {
            throw new ReckonException("Add a \"table\", to say which to roll up");
        }
        String wanted = written == null ? names.getFirst() : written;
        CatalogTable table = Names.find(wanted, names)
                .or(() -> Names.find(wanted.replaceFirst("_(OFFLINE|REALTIME)$", ""), names))
                .flatMap(tables::table)
                .orElseThrow(() -> new ReckonException(Names.unknown("table", wanted, names)));
        return SourceTable.of(table, tables)
                .orElseThrow(
                        () -> new ReckonException("Table " + table.name() + " cannot be rolled up. It has no files with"
                                + " fingerprints, so nothing could prove that a rollup is still up to date."));
    }

    private void checkNames(Definition definition) {
        List<String> taken = Stream.concat(
                        tables.namesOnOffer().stream(),
                        shelf.rollups().stream()
                                .filter(other -> !other.definition().name().equalsIgnoreCase(definition.name()))
                                .flatMap(other -> other.tableNames().stream()))
                .toList();
        for (Level level : definition.levels()) {
            Names.find(definition.tableName(level), taken).ifPresent(name -> {
                throw new ReckonException(
                        "Level %s would be the table %s, which exists. Give the rollup another \"name\"."
                                .formatted(level.name(), name));
            });
        }
    }

    private void warnIfStale(OpenRollup rollup, int position) {
        CheckedLevel level = rollup.checked().get(position);
        if (level.covered().intersects(staleTimes(rollup))) {
            warnings.accept("%s is stale, as %s has changed since it was built. Refresh the rollup."
                    .formatted(level.table().name(), rollup.definition().table()));
        }
    }

    /** A rollup outlives its source, so one that is gone or cannot be read is no error here. */
    private ValueSet staleTimes(OpenRollup rollup) {
        try {
            return tables.table(rollup.definition().table())
                    .map(source -> rollup.staleTimes(source, tables, survey))
                    .orElse(ValueSet.ALL);
        } catch (ReckonException unreadable) {
            warnings.accept(String.valueOf(unreadable.getMessage()));
            return ValueSet.ALL;
        }
    }

    private RollupFolder folderOf(String name) {
        RollupFolder folder = shelf.folderOf(name);
        if (!Files.exists(folder.manifestFile())) {
            List<String> names = shelf.rollups().stream()
                    .map(rollup -> rollup.definition().name())
                    .toList();
            throw new ReckonException(Names.unknown("rollup", name, names));
        }
        return folder;
    }
}
