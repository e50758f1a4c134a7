package dev.reckon.benchmarks.analyze;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Catalog folders of made-up Parquet files, each written once and kept in the data folder. */
record GeneratedTables(Path dataFolder, EmbeddedDuckDb duckDb) {
    static final int PARTITIONS = 1000;
    private static final int ROWS_PER_PARTITION = 20_000;
    private static final int WIDE_ROWS = 500_000;
    private static final int WIDE_STRING_COLUMNS = 40;

    private static final String EVENT_COLUMNS = """
            i AS id, (hash(i) % 1000000)::BIGINT AS customer, (hash(i, 1) % 50)::INTEGER AS quantity,
            (hash(i, 2) % 10000000 / 100)::DECIMAL(12, 2) AS price, make_timestamp(i * 1000) AS happened,
            ['new', 'paid', 'shipped', 'returned'][1 + (hash(i, 3) % 4)::INTEGER] AS status,
            'session-' || hash(i, 4) % 100000 AS session""";

    /** A key and 40 strings that repeat, so that Parquet gives them dictionaries: flags, codes, places and products. */
    Path wideRepeatingStrings() throws IOException, SQLException {
        return wide("wide-repeating-strings", 4 * WIDE_ROWS, GeneratedTables::repeatingString);
    }

    /** A key and 40 strings, of which 24 are near random and hardly compress: names, digests and addresses. */
    Path wideRandomStrings() throws IOException, SQLException {
        return wide("wide-strings", WIDE_ROWS, GeneratedTables::stringColumn);
    }

    private Path wide(String folder, int rows, IntFunction<String> column) throws IOException, SQLException {
        String strings = IntStream.range(0, WIDE_STRING_COLUMNS)
                .mapToObj(n -> column.apply(n) + " AS s" + n)
                .collect(joining(", "));
        return write(folder + "/wide.parquet", "SELECT i AS id, " + strings + " FROM range(" + rows + ") t(i)");
    }

    /** One table in one file. */
    Path events(long rows) throws IOException, SQLException {
        return write("events-" + rows + "/events.parquet", events(0, rows));
    }

    /** One table in a thousand partitions. */
    Path partitionedEvents() throws IOException, SQLException {
        for (int day = 0; day < PARTITIONS; day++) {
            addPartition(day);
        }
        return dataFolder.resolve("partitioned-events");
    }

    /** Writes one more partition of {@link #partitionedEvents}, and returns its file. */
    Path addPartition(int day) throws IOException, SQLException {
        String file = "partitioned-events/events/day=" + day + "/part.parquet";
        write(file, events((long) day * ROWS_PER_PARTITION, (day + 1L) * ROWS_PER_PARTITION));
        return dataFolder.resolve(file);
    }

    private static String events(long firstRow, long endRow) {
        return "SELECT " + EVENT_COLUMNS + " FROM range(" + firstRow + ", " + endRow + ") t(i)";
    }

    private static String repeatingString(int n) {
        String random = "hash(i, " + n + ")";
        return switch (n % 4) {
            case 0, 1 -> stringColumn(n / 4 * 5 + n % 4);
            case 2 -> "CASE WHEN " + random + " % 10 > 0 THEN 'town-' || hash(" + random + " % 1000) END";
            default -> "'product ' || md5((" + random + " % 3000)::VARCHAR)[:12]";
        };
    }

    private static String stringColumn(int n) {
        String random = "hash(i, " + n + ")";
        return switch (n % 5) {
            case 0 -> "['yes', 'no', 'unknown'][1 + (" + random + " % 3)::INTEGER]";
            case 1 -> "'category ' || " + random + " % 200";
            case 2 -> "CASE WHEN " + random + " % 10 > 0 THEN 'name-' || hash(" + random + " % 50000) END";
            case 3 -> "md5(" + random + "::VARCHAR)";
            default -> "'https://example.com/catalog/' || " + random + " % 1000 || '/item?id=' || " + random;
        };
    }

    /** Writes a file unless it is there, and returns its folder. */
    private Path write(String name, String query) throws IOException, SQLException {
        Path file = dataFolder.resolve(name);
        Path folder = Files.createDirectories(file.getParent());
        if (Files.notExists(file)) {
            try (Connection connection = duckDb.connect();
                    Statement statement = connection.createStatement()) {
                statement.execute(
                        "COPY (" + query + ") TO " + DuckDbText.literal(file.toString()) + " (USE_TMP_FILE true)");
            }
        }
        return folder;
    }
}
