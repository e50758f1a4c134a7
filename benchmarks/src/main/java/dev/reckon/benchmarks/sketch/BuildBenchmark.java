package dev.reckon.benchmarks.sketch;

import dev.reckon.engine.Client;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;

/**
 * Builds sketches of 20 million rows, beside DuckDB's nearest function, whose results cannot be stored or merged. Its
 * arguments are a folder for the data and, to run only some queries, their numbers, from 1.
 */
public final class BuildBenchmark {
    private static final String ROWS = """
            SELECT TIMESTAMP '2024-01-01' + to_microseconds(range * 129600) AS seen, (hash(range) % 20)::INTEGER AS country,
              (hash(range, 1) % 1000000)::BIGINT AS visitor, 'device-' || hash(range, 2) % 1000000 AS device,
              hash(range, 3) % 100000 / 100 AS latency
            FROM range(20000000)""";
    private static final String BY_DAY = " GROUP BY date_trunc('day', seen), country";

    private record Case(String ours, String theirs, String grouping) {}

    private static final List<Case> CASES = List.of(
            new Case("theta_sketch(visitor)", "approx_count_distinct(visitor)", ""),
            new Case("hll_sketch(visitor)", "approx_count_distinct(visitor)", BY_DAY),
            new Case("hll_sketch(device)", "approx_count_distinct(device)", BY_DAY),
            new Case("cpc_sketch(visitor)", "approx_count_distinct(visitor)", BY_DAY),
            new Case("theta_sketch(visitor)", "count(DISTINCT visitor)", BY_DAY),
            new Case("tuple_sketch(visitor, 1)", "count(DISTINCT visitor)", BY_DAY),
            new Case("kll_sketch(latency)", "approx_quantile(latency, 0.5)", BY_DAY),
            new Case(
                    "hll_sketch(visitor), count(*), sum(latency), last_with_time(latency, seen)",
                    "approx_count_distinct(visitor), count(*), sum(latency), arg_max(latency, seen)",
                    BY_DAY));

    private BuildBenchmark() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Files.createDirectories(Path.of(arguments[0], "catalog"));
        Path file = folder.resolve("visits.parquet");
        String path = DuckDbText.literal(file.toString());
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
                Reckon reckon = Reckon.open(
                        folder.toString(), new Settings().statisticsFolder(Path.of(arguments[0], "statistics")))) {
            if (!Files.exists(file)) {
                try (Connection connection = duckDb.connect();
                        Statement statement = connection.createStatement()) {
                    statement.execute("COPY (" + ROWS + ") TO " + path);
                }
            }
            Client client = reckon.connect();
            List<String> chosen = List.of(arguments).subList(1, arguments.length);
            System.out.println("Reckon ms  DuckDB ms");
            for (Case test : CASES) {
                if (chosen.isEmpty() || chosen.contains(Integer.toString(CASES.indexOf(test) + 1))) {
                    List<Runnable> rivals = List.of(
                            () -> client.query("SELECT " + test.ours() + " FROM visits" + test.grouping())
                                    .toList(),
                            () -> duckDb.query(
                                    "SELECT " + test.theirs() + " FROM " + path + test.grouping(),
                                    row -> row.getDouble(1)));
                    rivals.getFirst().run();
                    double[] millis = Rounds.medians(rivals, Duration.ZERO);
                    System.out.printf(
                            "%9.0f %10.0f  %s against %s%s%n",
                            millis[0], millis[1], test.ours(), test.theirs(), test.grouping());
                }
            }
        }
    }
}
