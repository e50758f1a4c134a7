package dev.reckon.benchmarks.race;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableMap;
import dev.reckon.engine.Client;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.text.SqlText;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Times a dashboard's queries from their text to their last row: on DuckDB over 20 million rows, and on Reckon with a
 * rollup of them. The argument is a folder in which it keeps the data and the rollup.
 */
public final class DashboardRace {
    private static final int ROWS = 20_000_000;
    private static final int RUNS = 5;

    /** A server that answers a dashboard has long compiled its code. */
    private static final int WARM_UP_ROUNDS = 100;

    /** 100 hosts report every 30 seconds for 69 days. The file is in time order, so DuckDB skips by time too. */
    private static final String READINGS = """
            SELECT TIMESTAMP '2024-01-01' + TO_MILLISECONDS(range * 300) AS ts,
                'host-' || range %% 100 AS host,
                'region-' || range %% 5 AS region,
                CAST(CASE WHEN hash(range) %% 100 < 95 THEN 200 WHEN hash(range) %% 100 < 99 THEN 404 ELSE 500 END AS INTEGER) AS status,
                CAST(hash(range, 1) %% 1000 AS INTEGER) AS requests,
                CAST(hash(range, 2) %% 1000000 AS BIGINT) AS bytes,
                CASE WHEN hash(range, 3) %% 50 > 0 THEN hash(range, 4) %% 100000 / 100.0 END AS latency,
                hash(range, 5) %% 10000 / 100.0 AS memory
            FROM range(%d)""".formatted(ROWS);

    static final String SPEC = """
            {"table": "readings", "timeColumn": "ts", "dimensions": ["host", "region", "status"],
             "metrics": ["requests", "bytes", "latency", "memory", {"name": "slowest", "column": "latency"}],
             "slowest.aggregationType": "max", "memory.aggregationType": "lastWithTime",
             "1hour.mergeType": "rollup", "1hour.bucketTimePeriod": "1h", "1hour.roundBucketTimePeriod": "1h",
             "1day.mergeType": "rollup", "1day.bucketTimePeriod": "1d", "1day.roundBucketTimePeriod": "1d"}""";

    private static final String SKETCH_SPEC = """
            {"name": "sizes", "table": "readings", "timeColumn": "ts", "dimensions": ["region"], "metrics": ["bytes"],
             "bytes.aggregationType": "distinctCountHLL",
             "1day.mergeType": "rollup", "1day.bucketTimePeriod": "1d", "1day.roundBucketTimePeriod": "1d"}""";

    /** The one query whose answers are not compared, as each engine has its own error. */
    private static final String APPROXIMATE = "distinct";

    private static final Map<String, String> QUERIES = ImmutableMap.<String, String>builder()
            .put("totals", "SELECT count(*), sum(requests), avg(latency), max(latency) FROM readings")
            .put("daily", """
                    SELECT date_trunc('day', ts) AS t, region, sum(requests), avg(latency)
                    FROM readings GROUP BY t, region ORDER BY t, region""")
            .put("weekly", """
                    SELECT date_trunc('week', ts) AS t, count(*) FILTER (WHERE status = 500), count(*), sum(bytes)
                    FROM readings GROUP BY t ORDER BY t""")
            .put("top", """
                    SELECT host, sum(bytes) AS total, max(latency) FROM readings
                    WHERE ts >= TIMESTAMP '2024-02-01' AND ts < TIMESTAMP '2024-03-01'
                    GROUP BY host ORDER BY total DESC LIMIT 10""")
            .put("gauges", "SELECT host, arg_max(memory, ts) FROM readings GROUP BY host ORDER BY host")
            .put("hosts", """
                    SELECT CAST(ts AS DATE) AS d, count(DISTINCT host), avg(latency)
                    FROM readings WHERE status < 500 GROUP BY d ORDER BY d""")
            .put("cube", """
                    SELECT region, status, sum(requests), avg(latency)
                    FROM readings GROUP BY ROLLUP (region, status)""")
            .put("hourly", """
                    SELECT time_bucket(INTERVAL '6 hours', ts) AS t, sum(requests), avg(latency)
                    FROM readings GROUP BY t ORDER BY t""")
            .put(APPROXIMATE, """
                    SELECT date_trunc('week', ts) AS t, region, approx_count_distinct(bytes)
                    FROM readings GROUP BY t, region ORDER BY t, region""")
            .put("hours", """
                    SELECT date_trunc('day', ts) AS t, region, sum(requests), avg(latency) FROM readings
                    WHERE ts >= TIMESTAMP '2024-01-08 14:00:00' AND ts < TIMESTAMP '2024-03-08 14:00:00'
                    GROUP BY t, region ORDER BY t, region""")
            .put("seconds", """
                    SELECT date_trunc('day', ts) AS t, region, sum(requests), avg(latency) FROM readings
                    WHERE ts BETWEEN TIMESTAMP '2024-01-08 14:37:11' AND TIMESTAMP '2024-03-08 14:37:11'
                    GROUP BY t, region ORDER BY t, region""")
            .put("one day", """
                    SELECT date_trunc('hour', ts) AS t, region, sum(requests), avg(latency) FROM readings
                    WHERE ts >= TIMESTAMP '2024-03-09 10:37:11' GROUP BY t, region ORDER BY t, region""")
            .build();

    private DashboardRace() {}

    /** Exits with 1 if an answer differs. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Path.of(arguments[0]);
        Path data = Files.createDirectories(folder.resolve("data"));
        Settings settings = new Settings().statisticsFolder(folder.resolve("statistics"));
        boolean right;
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement();
                Reckon reckon = Reckon.open(data.toString(), settings)) {
            attach(duckDb, data.resolve("readings.parquet"));
            Stopwatch clock = Stopwatch.createStarted();
            boolean isNew = reckon.rollups().list().isEmpty();
            var _ = reckon.rollups().build(SPEC);
            System.out.println((isNew ? "Built" : "Refreshed") + " the rollup in " + clock);
            var _ = reckon.rollups().build(SKETCH_SPEC);
            right = race(duckDb, reckon);
        }
        System.exit(right ? 0 : 1);
    }

    static void attach(Statement duckDb, Path file) throws SQLException {
        String path = DuckDbText.literal(file.toString());
        if (!Files.exists(file)) {
            duckDb.execute("COPY (" + READINGS + ") TO " + path);
        }
        duckDb.execute("SET parquet_metadata_cache = true");
        duckDb.execute("CREATE VIEW readings AS FROM read_parquet(" + path + ")");
    }

    private static boolean race(Statement duckDb, Reckon reckon) {
        Client client = reckon.connect();
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            QUERIES.values().forEach(sql -> Answer.of(client.query(sql)));
        }
        Race race = new Race("DuckDB", RUNS);
        QUERIES.forEach((name, sql) -> race.run(
                name,
                () -> Optional.of(onDuckDb(duckDb, sql)),
                () -> Optional.of(Answer.of(client.query(sql))),
                planningTime(reckon, client, sql),
                () -> name.equals(APPROXIMATE)));
        return race.finish();
    }

    /** From the text to the plan. Here it is part of Reckon's time too. */
    private static Duration planningTime(Reckon reckon, Client client, String sql) {
        Stopwatch clock = Stopwatch.createStarted();
        var _ = reckon.plan(reckon.convert(SqlText.of(sql)), client.session());
        return clock.elapsed();
    }

    private static Answer onDuckDb(Statement duckDb, String sql) {
        try {
            return Results.of(duckDb, sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
