package dev.reckon.engine.layout;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.calcite.value.Batches;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.Appending;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a new table in a DuckDB of their own, which sorts them, on disk if it must, and writes the files. Columns
 * are named by position here, so that no name of the user's can clash with ours.
 */
final class Staging implements AutoCloseable {
    private static final int SHUFFLE_SEED = 1;

    private final List<Column> columns;
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
    private final DuckDBConnection connection;

    Staging(List<Column> columns) throws SQLException {
        this.columns = columns;
        this.connection = duckDb.connect();
    }

    void load(FileTable table) throws SQLException {
        String names = positions().mapToObj(Staging::name).collect(joining(", "));
        execute("CREATE VIEW staged (" + names + ") AS FROM " + table.duckDbScan(table.files()));
    }

    void load(Rows rows) throws SQLException {
        execute(positions()
                .mapToObj(i -> name(i) + " " + columns.get(i).type())
                .collect(joining(", ", "CREATE TABLE staged (", ")")));
        try (DuckDBAppender appender = connection.createAppender("staged")) {
            while (rows.next()) {
                appender.beginRow();
                for (int i = 0; i < columns.size(); i++) {
                    Appending.append(
                            appender, rows.get(i), columns.get(i).type().name());
                }
                appender.endRow();
            }
        }
    }

    /** Writes the files into a folder, and returns the number of rows. */
    long export(Layout layout, FilePlacer placer, boolean shuffled, Path folder) throws SQLException, IOException {
        long rows = place(placer);
        List<String> order = new ArrayList<>(List.of("file"));
        layout.sortedBy().forEach(key -> order.add(sortKey(key)));
        order.add(shuffled ? "hash(arrival, " + SHUFFLE_SEED + "), arrival" : "arrival");
        execute("CREATE TABLE placed AS FROM staged POSITIONAL JOIN places ORDER BY " + String.join(", ", order));
        String stored = positions()
                .filter(i -> !layout.partitionedBy().contains(i))
                .mapToObj(i ->
                        name(i) + " AS " + DuckDbText.identifier(columns.get(i).name()))
                .collect(joining(", "));
        Set<Path> made = new HashSet<>(Set.of(folder));
        List<String> files = placer.files();
        for (int number = 0; number < files.size(); number++) {
            Path file = folder.resolve(files.get(number));
            makeFolder(file.getParent(), made);
            execute("COPY (SELECT %s FROM placed WHERE file = %s) TO %s (FORMAT parquet)"
                    .formatted(stored, number, DuckDbText.literal(file.toString())));
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        try (duckDb) {
            connection.close();
        }
    }

    /** Notes each staged row's file, in a table of the same length. */
    private long place(FilePlacer placer) throws SQLException {
        execute("CREATE TABLE places (file INTEGER, arrival BIGINT)");
        List<Column> keys = placer.keys().stream()
                .map(i -> new Column(name(i), columns.get(i).type(), false))
                .toList();
        long rows = 0;
        try (BatchCursor batches = new BatchCursor(duckDb, "staged", keys);
                DuckDBAppender appender = connection.createAppender("places")) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                for (Object[] row : Batches.rows(batch)) {
                    appender.beginRow()
                            .append(placer.fileOf(row))
                            .append(rows++)
                            .endRow();
                }
            }
        }
        return rows;
    }

    /** Fails where the file system takes two partitions' folders for one, as those that ignore letter case do. */
    private static void makeFolder(@Nullable Path folder, Set<Path> made) throws IOException {
        if (folder != null && !made.contains(folder)) {
            makeFolder(folder.getParent(), made);
            made.add(Files.createDirectory(folder));
        }
    }

    private static String sortKey(RelFieldCollation key) {
        return name(key.getFieldIndex()) + (key.direction.isDescending() ? " DESC" : "") + " NULLS "
                + key.nullDirection;
    }

    private static String name(int column) {
        return "c" + column;
    }

    private IntStream positions() {
        return IntStream.range(0, columns.size());
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
