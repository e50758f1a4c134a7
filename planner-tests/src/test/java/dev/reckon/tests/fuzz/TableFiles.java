package dev.reckon.tests.fuzz;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.testing.TestCatalog;
import dev.reckon.tests.fuzz.Table.Column;
import dev.reckon.tests.fuzz.Table.Row;
import dev.reckon.tests.fuzz.Table.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes a database into a folder: first as it is analyzed, and then as it is queried. */
record TableFiles(Database database, TestCatalog folder) {
    void writeFormerRows() throws IOException {
        for (Table table : database.tables()) {
            if (table.storage().laidOut() && !table.rows().isEmpty()) {
                layOut(table);
            } else {
                files(table, table.formerRows() == null ? table.rows() : table.formerRows())
                        .forEach((path, rows) -> write(table, path, rows));
            }
        }
        folder.file(
                "schema.sql",
                database.tables().stream().map(TableFiles::declaration).collect(joining()));
        folder.file(
                "statistics.json",
                database.tables().stream()
                        .filter(table -> table.figures() != null)
                        .map(table -> "\"" + table.name() + "\": " + table.figures())
                        .collect(joining(", ", "{", "}")));
    }

    /** Touches only the files whose rows differ. */
    void writePresentRows() throws IOException {
        for (Table table : database.tables()) {
            if (table.formerRows() != null) {
                Map<String, List<Row>> former = files(table, table.formerRows());
                files(table, table.rows()).forEach((path, rows) -> {
                    if (!rows.equals(former.remove(path))) {
                        write(table, path, rows);
                    }
                });
                for (String gone : former.keySet()) {
                    Files.delete(folder.folder().resolve(gone + ".parquet"));
                }
            }
        }
    }

    private void layOut(Table table) throws IOException {
        folder.table("staged/rows", definitions(table.columns()), tuples(table.rows()));
        try (Reckon reckon = folder.open(Engine.DUCKDB)) {
            reckon.connect().execute("CREATE TABLE " + table.name() + options(table) + " AS SELECT * FROM staged");
        }
        Files.delete(folder.folder().resolve(table.name()).resolve(SchemaFile.OWN_NAME));
        MoreFiles.deleteRecursively(folder.folder().resolve("staged"), RecursiveDeleteOption.ALLOW_INSECURE);
    }

    /** A table with no rows has an empty file or, if it has partitions or declared figures, none. */
    private static Map<String, List<Row>> files(Table table, List<Row> rows) {
        Storage storage = table.storage();
        int partition = partitionColumn(table);
        Map<String, List<Row>> files = new TreeMap<>();
        if (rows.isEmpty() && partition < 0 && table.figures() == null) {
            files.put(table.name() + "/0", List.of());
        }
        for (int i = 0; i < rows.size(); i++) {
            List<String> values = new ArrayList<>(rows.get(i).values());
            String path = table.name() + "/";
            if (partition >= 0) {
                String value = values.remove(partition).replace(Type.NULL, "__HIVE_DEFAULT_PARTITION__");
                path += storage.partitionedBy() + "=" + value + "/";
            }
            path += storage.rowsPerFile() == 0 ? 0 : i / storage.rowsPerFile();
            files.computeIfAbsent(path, _ -> new ArrayList<>()).add(new Row(values));
        }
        return files;
    }

    private static int partitionColumn(Table table) {
        String name = table.storage().partitionedBy();
        return name == null
                ? -1
                : table.columns().stream().map(Column::name).toList().indexOf(name);
    }

    private void write(Table table, String path, List<Row> rows) {
        List<Column> stored = table.columns().stream()
                .filter(column -> !column.name().equals(table.storage().partitionedBy()))
                .toList();
        folder.table(path, definitions(stored), tuples(rows));
    }

    private static String declaration(Table table) {
        String columns = table.columns().stream()
                .map(column -> column.definition() + (column.declaredNotNull() ? " NOT NULL" : ""))
                .collect(joining(", "));
        return "CREATE TABLE %s (%s)%s;\n".formatted(table.name(), columns, options(table))
                + table.declared().stream()
                        .map(constraint -> "ALTER TABLE " + table.name() + " " + constraint + ";\n")
                        .collect(joining());
    }

    private static String options(Table table) {
        Storage storage = table.storage();
        if (storage.layout() == null) {
            return "";
        }
        String partitions =
                storage.partitionedBy() == null ? "" : "partitioned_by = ARRAY['" + storage.partitionedBy() + "'], ";
        return " WITH (" + partitions + storage.layout() + ")";
    }

    static String definitions(List<Column> columns) {
        return columns.stream().map(Column::definition).collect(joining(", "));
    }

    static String tuples(List<Row> rows) {
        return rows.stream().map(Row::tuple).collect(joining(", "));
    }
}
