package dev.reckon.benchmarks.overhead;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.embedded.DuckDbText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A made-up catalog with a table {@code events}, and a query of it. Each is large in one way. */
enum Case {
    /** A join of 1,000 rows to 100. */
    TINY(1_000, Case.JOIN),
    /** A join of a million rows to 100,000. */
    USUAL(1_000_000, Case.JOIN),
    /** A join of ten million rows to a million. */
    TENFOLD(10_000_000, Case.JOIN),
    /** Ten whole rows of 1,000 columns. */
    COLUMNS(2_000, "SELECT * FROM events WHERE price > ? LIMIT 10"),
    /** A join of two tables among 1,000. */
    TABLES(1_000, Case.JOIN),
    /** One of 10,000 partitions, each a Parquet file of ten rows. */
    FILES(100_000, Case.ONE_PARTITION),
    /** One of 10,000 partitions, each a CSV file of one row. */
    CSV_FILES(10_000, Case.ONE_PARTITION),
    /** A result of ten million rows. */
    RESULT(10_000_000, "SELECT id, status, price, happened FROM events WHERE price + 1 > ?");

    private static final String JOIN = """
            SELECT region, status, count(*), sum(price) FROM events JOIN customers ON customer_id = customers.id
            WHERE price > ? AND region <> 'region 3' GROUP BY region, status""";
    private static final String ONE_PARTITION = "SELECT count(*), sum(price) FROM events WHERE part = 7 AND price > ?";

    private static final String EVENTS = """
            SELECT i AS id, (hash(i) %% %d)::BIGINT AS customer_id, (hash(i, 1) %% 100000 / 100)::DECIMAL(9, 2) AS price,
            ['new', 'paid', 'shipped', 'returned'][1 + (hash(i, 2) %% 4)::INTEGER] AS status,
            TIMESTAMP '2024-01-01' + to_seconds(i) AS happened %s FROM range(%d) t (i)""";
    private static final String CUSTOMERS =
            "SELECT i AS id, 'customer ' || i AS name, 'region ' || hash(i) %% 25 AS region FROM range(%d) t (i)";
    private static final int MANY = 1_000;
    private static final int PARTITIONS = 10_000;

    private final int rows;
    private final String query;

    Case(int rows, String query) {
        this.rows = rows;
        this.query = query;
    }

    /** The query, with one {@code ?} for a price. */
    String query() {
        return query;
    }

    /** The query with a price of its own for each round, so that nothing gains by having seen the text. */
    String query(int round) {
        return query.replace("?", "0.%04d".formatted(round));
    }

    /** The catalog's folder within the data folder, where it is written unless it is there. */
    Path folder(Path data) throws IOException, SQLException {
        if (this == RESULT) {
            return TENFOLD.folder(data);
        }
        Path folder = data.resolve("overhead-" + Row.label(this));
        if (Files.notExists(folder)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(data), "draft");
            try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = duckDb.createStatement()) {
                write(draft, statement);
            }
            Files.move(draft, folder);
        }
        return folder;
    }

    /** What DuckDB's users would write after FROM for each table of a catalog's folder, by name. */
    Map<String, String> tables(Path folder) throws IOException {
        Map<String, String> tables = new LinkedHashMap<>();
        try (Stream<Path> entries = Files.list(folder)) {
            entries.sorted()
                    .forEach(entry -> tables.put(
                            entry.getFileName().toString().replace(".parquet", ""),
                            DuckDbText.literal(
                                    entry + (this == FILES ? "/*/*.parquet" : this == CSV_FILES ? "/*/*.csv" : ""))));
        }
        return tables;
    }

    private void write(Path folder, Statement duckDb) throws IOException, SQLException {
        if (this == FILES || this == CSV_FILES) {
            String format = this == FILES ? "parquet" : "csv";
            copy(
                    events(", i % " + PARTITIONS + " AS part") + " ORDER BY part, id",
                    folder.resolve("events"),
                    "FORMAT " + format + ", PARTITION_BY part",
                    duckDb);
            return;
        }
        String more = IntStream.range(5, this == COLUMNS ? MANY : 0)
                .mapToObj(n -> ", (hash(i, %1$d) %% %1$d)::INTEGER AS c%1$d".formatted(n))
                .collect(joining());
        copy(events(more), folder.resolve("events.parquet"), "FORMAT parquet", duckDb);
        copy(CUSTOMERS.formatted(rows / 10), folder.resolve("customers.parquet"), "FORMAT parquet", duckDb);
        for (int n = 2; this == TABLES && n < MANY; n++) {
            Files.copy(folder.resolve("customers.parquet"), folder.resolve("table" + n + ".parquet"));
        }
    }

    private String events(String moreColumns) {
        return EVENTS.formatted(rows / 10, moreColumns, rows);
    }

    private static void copy(String query, Path target, String options, Statement duckDb) throws SQLException {
        duckDb.execute("COPY (" + query + ") TO " + DuckDbText.literal(target.toString()) + " (" + options + ")");
    }
}
