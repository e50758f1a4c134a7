package dev.reckon.engine.catalog.format;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.DuckDbText;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How DuckDB reads some files that are written alike.
 *
 * @param function the table function
 * @param options its arguments after the list of files, each after a comma
 * @param values an expression of the column's type for each of the table's columns that these files have, by name
 * @param filter a WHERE clause that leaves out what is not a row, or nothing
 */
public record Reading(String function, String options, Map<String, String> values, String filter)
        implements Serializable {
    /** DuckDB's query for some columns of one file. With no columns, it still has a row for each of the file's. */
    public String query(List<Column> columns, Path file) {
        return "%s FROM %s(%s%s, hive_partitioning = false)%s"
                .formatted(
                        columns.isEmpty() ? "SELECT TRUE" : select(columns, Map.of(), values),
                        function,
                        DuckDbText.fileToRead(file),
                        options,
                        filter);
    }

    /** A SELECT clause that takes each column from the first of two maps that has it. One that neither has is NULL. */
    public static String select(List<Column> shown, Map<String, String> fromFolders, Map<String, String> fromFiles) {
        return shown.stream()
                .map(column -> Objects.requireNonNullElse(
                                fromFolders.getOrDefault(column.name(), fromFiles.get(column.name())),
                                "CAST(NULL AS " + column.type() + ")")
                        + " AS " + DuckDbText.identifier(column.name()))
                .collect(joining(", ", "SELECT ", ""));
    }
}
