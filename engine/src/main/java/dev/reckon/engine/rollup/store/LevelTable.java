package dev.reckon.engine.rollup.store;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.backend.MappedColumns;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.DeclaredFigures.ColumnFigures;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Buckets;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import dev.reckon.optimizer.rollup.TimeRanges.Span;
import dev.reckon.stats.sketch.SketchColumn;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Some parts of a level, as a table that plans can scan. No statistics are gathered of it: it declares its figures. */
public final class LevelTable implements FileTable, MappedColumns {
    private final Path folder;
    private final Definition definition;
    private final Level level;
    private final List<Part> parts;
    private final List<Column> columns;
    private final List<DataFile> files;
    private final Map<Path, SectionFile> sketches;

    /** These parts of a rollup's folder, with all of the level's columns, the hidden ones too. */
    public LevelTable(Path folder, Definition definition, Level level, List<Part> parts) {
        this.folder = folder;
        this.definition = definition;
        this.level = level;
        this.parts = List.copyOf(parts);
        this.columns = level.columns();
        this.files = parts.stream()
                .map(part -> new DataFile(
                        folder.resolve(part.folder()).resolve(Part.ROWS),
                        part.folder(),
                        part.files().getFirst().fingerprint(),
                        List.of()))
                .toList();
        this.sketches = new ConcurrentHashMap<>();
    }

    private LevelTable(LevelTable whole, List<Column> columns) {
        this.folder = whole.folder;
        this.definition = whole.definition;
        this.level = whole.level;
        this.parts = whole.parts;
        this.columns = columns;
        this.files = whole.files;
        this.sketches = whole.sketches;
    }

    /** The name of a column's sketches in a part's file of them. */
    public static String sketchSection(int column) {
        return Integer.toString(column);
    }

    /** The same rows without the hidden columns. */
    public LevelTable visible() {
        return new LevelTable(this, columns.subList(0, level.visible()));
    }

    public long rows() {
        return parts.stream().mapToLong(Part::rows).sum();
    }

    @Override
    public String name() {
        return definition.tableName(level);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public DeclaredKeys declaredKeys() {
        return DeclaredKeys.NONE;
    }

    @Override
    public Optional<DeclaredFigures> declaredFigures() {
        TimeAxis time = definition.time();
        ValueSet times = ValueSet.union(parts.stream().map(Part::times).toList());
        if (time == null || !times.hasValues()) {
            return Optional.of(new DeclaredFigures((double) rows(), Map.of()));
        }
        Span span = TimeRanges.spans(times.hull()).getFirst();
        ColumnFigures figures = new ColumnFigures(
                (double) Math.min(rows(), new Buckets(level.grain()).count(times)),
                times.hasNull() ? null : (Double) 0.0,
                time.valueAt(span.first()),
                time.valueAt(span.last()));
        return Optional.of(new DeclaredFigures((double) rows(), Map.of(time.column(), figures)));
    }

    @Override
    public Path path() {
        return folder;
    }

    @Override
    public Format format() {
        return Format.PARQUET;
    }

    @Override
    public List<DataFile> files() {
        return files;
    }

    @Override
    public List<Integer> partitionColumns() {
        return List.of();
    }

    @Override
    public String duckDbScan(List<DataFile> chosen, IntPredicate needed) {
        String select = IntStream.range(0, columns.size())
                .filter(column -> column == 0 || needed.test(column))
                .mapToObj(column -> value(column, !chosen.isEmpty()))
                .collect(joining(", ", "(SELECT ", ""));
        return chosen.isEmpty()
                ? select + " WHERE false)"
                : select + " FROM read_parquet("
                        + DuckDbText.filesToRead(
                                chosen.stream().map(DataFile::path).toList())
                        + ", hive_partitioning = false))";
    }

    @Override
    public Optional<String> duckDbScan(DataFile file, long firstRow, long endRow) {
        return Optional.empty();
    }

    @Override
    public boolean canNumber(DataFile one, DataFile other) {
        return false;
    }

    @Override
    public String duckDbNumberedScan(List<DataFile> chosen) {
        return "(SELECT *, 0 AS " + DuckDbText.identifier(FILE_NUMBER) + " FROM " + duckDbScan(chosen) + ")";
    }

    @Override
    public boolean isMapped(int column) {
        return level.holdsSketches(column);
    }

    /** DuckDB's own numbers let it skip row groups, but it has none for a file with a column of their name. */
    @Override
    public String duckDbScanOfRowNumbers(DataFile file) {
        boolean numbered = Names.find(
                        "file_row_number",
                        level.columns().stream().map(Column::name).toList())
                .isEmpty();
        String number = numbered ? "file_row_number" : "row_number() OVER () - 1";
        return IntStream.range(0, columns.size())
                .mapToObj(column -> isMapped(column)
                        ? number + " AS "
                                + DuckDbText.identifier(columns.get(column).name())
                        : value(column, true))
                .collect(joining(
                        ", ",
                        "(SELECT ",
                        " FROM read_parquet(%s, hive_partitioning = false, file_row_number = %s))"
                                .formatted(DuckDbText.filesToRead(List.of(file.path())), numbered)));
    }

    @Override
    public SketchColumn open(DataFile file, int column) {
        SectionFile sections = sketches.computeIfAbsent(folder.resolve(file.name()), LevelTable::map);
        return SketchColumn.read(sections, sketchSection(column)).orElseThrow();
    }

    /** DuckDB computes only the columns that are used, so a plan fails just if it would miss the sketches. */
    private String value(int position, boolean anyRows) {
        Column column = columns.get(position);
        String identifier = DuckDbText.identifier(column.name());
        String stored = isMapped(position) ? "ERROR('Stored sketches can only be read in process')" : identifier;
        return "CAST(" + (anyRows ? stored : "NULL") + " AS " + column.type() + ") AS " + identifier;
    }

    private static SectionFile map(Path part) {
        try {
            return new Store(part).read(Part.SKETCHES).orElseThrow(() -> new NoSuchFileException(part.toString()));
        } catch (IOException e) {
            throw ReckonException.ofFile(part, e);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LevelTable that
                && name().equals(that.name())
                && files.equals(that.files)
                && columns.equals(that.columns);
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }

    @Override
    public String toString() {
        return name();
    }
}
