package dev.reckon.benchmarks.race;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.Quantiles;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.embedded.DuckDbText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times the building of {@link DashboardRace}'s rollup, beside DuckDB's own GROUP BY and COPY of the same two levels.
 * The arguments are that race's folder and the number of runs.
 */
public final class RollupRace {
    private static final String HOURS = """
            SELECT date_trunc('hour', ts) AS t, host, region, status, sum(requests)::BIGINT AS requests,
                sum(bytes)::DECIMAL(38) AS bytes, sum(latency) AS latency, max(latency) AS slowest, %s AS memory,
                count(*) AS n, count(requests) AS n1, count(bytes) AS n2, count(latency) AS n3, count(memory) AS n4,
                max(ts) FILTER (WHERE memory IS NOT NULL) AS ts
            FROM readings GROUP BY ALL ORDER BY t""";

    private static final String DAYS = """
            SELECT date_trunc('day', t) AS d, host, region, status, sum(requests)::BIGINT, sum(bytes), sum(latency),
                max(slowest), %s, sum(n)::BIGINT, sum(n1)::BIGINT, sum(n2)::BIGINT, sum(n3)::BIGINT, sum(n4)::BIGINT,
                max(ts)
            FROM %s GROUP BY ALL ORDER BY d""";

    private static final String WITH_SKETCH = DashboardRace.SPEC.replace(
            "\"metrics\": [",
            "\"metrics\": [{\"name\": \"sizes\", \"column\": \"bytes\", \"aggregationType\": \"distinctCountHLL\"},");

    private interface Step {
        void run() throws SQLException;
    }

    private final Map<String, List<Double>> seconds = new LinkedHashMap<>();
    private final Path scratch;
    private final Statement duckDb;

    private RollupRace(Path scratch, Statement duckDb) {
        this.scratch = scratch;
        this.duckDb = duckDb;
    }

    /** Prints the median of each way. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Path.of(arguments[0]).toAbsolutePath();
        Path source = Files.createDirectories(folder.resolve("data")).resolve("readings.parquet");
        Path scratch = Files.createTempDirectory(folder, "build");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            DashboardRace.attach(duckDb, source);
            Files.createSymbolicLink(
                    Files.createDirectories(scratch.resolve("data/readings")).resolve("all.parquet"), source);
            RollupRace race = new RollupRace(scratch, duckDb);
            for (int run = 0; run < Integer.parseInt(arguments[1]); run++) {
                race.round();
            }
            race.seconds.forEach((name, times) -> System.out.printf(
                    Locale.ROOT, "%-52s %6.2f s%n", name, Quantiles.median().compute(times)));
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private void round() throws IOException, SQLException {
        time("DuckDB, with any winner among equal times", () -> copy("arg_max(memory, ts)"));
        time("DuckDB, with the greatest", () -> copy("arg_max(memory, (ts, memory)) FILTER (WHERE ts IS NOT NULL)"));
        Settings settings = new Settings().statisticsFolder(scratch.resolve("statistics"));
        Path late = scratch.resolve("data/readings/late.parquet");
        try (Reckon reckon = Reckon.open(scratch.resolve("data").toString(), settings)) {
            time("Reckon", () -> reckon.rollups().build(DashboardRace.SPEC));
            duckDb.execute("COPY (FROM readings LIMIT 1000 OFFSET 10000000) TO " + DuckDbText.literal(late.toString()));
            time(
                    "Reckon, refreshing after 1,000 late rows",
                    () -> reckon.rollups().refresh(List.of()));
            Files.delete(late);
            reckon.rollups().drop("readings");
            time("Reckon, with an HLL sketch too", () -> reckon.rollups().build(WITH_SKETCH));
            reckon.rollups().drop("readings");
        }
    }

    private void copy(String last) throws SQLException {
        String hours = DuckDbText.literal(scratch.resolve("hours.parquet").toString());
        String days = DuckDbText.literal(scratch.resolve("days.parquet").toString());
        duckDb.execute("COPY (" + HOURS.formatted(last) + ") TO " + hours);
        duckDb.execute("COPY (" + DAYS.formatted(last, hours) + ") TO " + days);
    }

    private void time(String name, Step step) throws SQLException {
        long start = System.nanoTime();
        step.run();
        seconds.computeIfAbsent(name, _ -> new ArrayList<>()).add((System.nanoTime() - start) / 1e9);
    }
}
