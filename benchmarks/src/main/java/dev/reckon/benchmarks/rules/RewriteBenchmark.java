package dev.reckon.benchmarks.rules;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.tpc.TpcQuery;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * Runs each query with and without each rewrite that changes its plan. The arguments are a catalog, a folder for its
 * statistics, and queries: {@code tpch} or {@code tpcds} for all of a benchmark, {@code tpch:q17} for one, or SQL.
 */
public final class RewriteBenchmark {
    private static final int RUNS = 3;
    private static final List<String> SWITCHES = List.of(
            "share_subplans",
            "convert_join_to_semi_join",
            "reduce_by_semi_join",
            "convert_row_number_to_max_by",
            "merge_max_by_and_min_by_aggregations");

    private RewriteBenchmark() {}

    public static void main(String[] arguments) {
        try (Reckon reckon = Reckon.open(arguments[0], new Settings().statisticsFolder(Path.of(arguments[1])))) {
            Arrays.stream(arguments)
                    .skip(2)
                    .flatMap(RewriteBenchmark::queries)
                    .forEach(query -> compare(reckon, query));
        }
    }

    private static Stream<TpcQuery> queries(String argument) {
        if (!argument.startsWith("tpc")) {
            return Stream.of(new TpcQuery("query", argument));
        }
        return (argument.startsWith("tpch") ? TpcQuery.tpch() : TpcQuery.tpcds())
                .stream().filter(query -> !argument.contains(":") || argument.endsWith(":" + query.name()));
    }

    private static void compare(Reckon reckon, TpcQuery text) {
        Query query = reckon.convert(SqlText.of(text.sql()));
        RelNode with = reckon.plan(query, Session.defaults()).rel();
        for (String name : SWITCHES) {
            RelNode without =
                    reckon.plan(query, Session.defaults().with(name, "false")).rel();
            if (!with.deepEquals(without)) {
                double on = millis(reckon, with);
                double off = millis(reckon, without);
                System.out.printf(
                        Locale.ROOT,
                        "%-6s %-38s on %7.1f ms, off %7.1f ms: %.2fx%n",
                        text.name(),
                        name,
                        on,
                        off,
                        off / on);
            }
        }
    }

    private static double millis(Reckon reckon, RelNode plan) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            Objects.requireNonNull(reckon.backend().run(plan).toList());
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }
}
