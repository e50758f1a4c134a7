package dev.reckon.engine.catalog.folder;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.format.Layout;
import dev.reckon.engine.catalog.format.Reading;
import dev.reckon.engine.embedded.DuckDbText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A snapshot of one table of a folder. */
record FolderTable(
        String name,
        Path path,
        Format format,
        List<Column> columns,
        List<Integer> partitionColumns,
        DeclaredKeys declaredKeys,
        Map<String, List<String>> declaredOptions,
        Optional<DeclaredFigures> declaredFigures,
        List<DataFile> files,
        Layout layout,
        Map<String, String> partitionValues)
        implements FileTable {
    private static final String ROW_NUMBER = "file_row_number";

    @Override
    public String duckDbScan(List<DataFile> chosen, IntPredicate needed) {
        // A SELECT needs some column, even where only its rows are counted.
        List<Column> shown = IntStream.range(0, columns.size())
                .filter(column -> column == 0 || needed.test(column))
                .mapToObj(columns::get)
                .toList();
        if (chosen.isEmpty()) {
            return "(" + Reading.select(shown, Map.of(), Map.of()) + " WHERE false)";
        }
        Map<Integer, List<Path>> byReading = new TreeMap<>();
        for (DataFile file : chosen) {

            byReading.computeIfAbsent(readingOf(file), _ -> new ArrayList<>()).add(file.path());
        }
        return byReading.entrySet().stream()
                .map(group -> read(shown, layout.readings().get(group.getKey()), group.getValue()))
                .collect(joining(" UNION ALL ", "(", ")"));
    }

    @Override
    public Optional<String> duckDbScan(DataFile file, long firstRow, long endRow) {
        if (format != Format.PARQUET || Names.find(ROW_NUMBER, columnNames()).isPresent()) {
            return Optional.empty();
        }
        return Optional.of("(%1$s WHERE %2$s >= %3$s AND %2$s < %4$s)"
                .formatted(
                        read(columns, layout.readings().get(readingOf(file)), List.of(file.path())),
                        ROW_NUMBER,
                        firstRow,
                        endRow));
    }

    @Override
    public boolean canNumber(DataFile one, DataFile other) {
        return readingOf(one) == readingOf(other)
                && columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(FILE_NUMBER));
    }

    /** DuckDB's own {@code file_index} would quietly give way to a stored column of that name. */
    @Override
    public String duckDbNumberedScan(List<DataFile> chosen) {
        Reading reading = layout.readings().get(readingOf(chosen.getFirst()));
        List<Path> paths = chosen.stream().map(DataFile::path).toList();
        String names =
                paths.stream().map(path -> DuckDbText.literal(path.toString())).collect(joining(", "));
        return "(%s, list_position([%s], %3$s) - 1 AS %3$s%4$s)"
                .formatted(
                        Reading.select(columns, partitionValues, reading.values()),
                        names,
                        DuckDbText.identifier(FILE_NUMBER),
                        from(reading, paths, ", filename = " + DuckDbText.literal(FILE_NUMBER)));
    }

    private int readingOf(DataFile file) {
        return layout.readingOfFile().get(Collections.binarySearch(files, file, Comparator.comparing(DataFile::path)));
    }

    private String read(List<Column> shown, Reading reading, List<Path> paths) {
        return Reading.select(shown, partitionValues, reading.values()) + from(reading, paths, "");
    }

    private String from(Reading reading, List<Path> paths, String moreOptions) {
        return " FROM " + reading.function() + "(" + DuckDbText.filesToRead(paths) + reading.options() + moreOptions
                + (partitionColumns.isEmpty()
                        ? ", hive_partitioning = false)"
                        : ", hive_partitioning = true, hive_types_autocast = false)")
                + reading.filter();
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
