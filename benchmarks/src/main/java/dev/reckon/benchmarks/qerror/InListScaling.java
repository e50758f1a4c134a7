package dev.reckon.benchmarks.qerror;

import com.google.common.math.Quantiles;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Times the planning of a join with an IN list of 10,000 values and of 100,000. Linear growth gives a ratio of 10. */
@Command(name = "InListScaling")
public final class InListScaling implements Runnable {
    private static final int ROUNDS = 7;

    @Parameters(description = "A TPC-H catalog, such as tpch:1.")
    private String catalog = "";

    @Mixin
    private CatalogOptions options = new CatalogOptions();

    public static void main(String[] args) {
        System.exit(new CommandLine(new InListScaling()).execute(args));
    }

    @Override
    public void run() {
        try (Reckon reckon = options.open(catalog)) {
            for (String test : List.of("IN (%s)", "NOT IN (%s)", "IN (%s, NULL)")) {
                double large = milliseconds(reckon, test, 100_000);
                double small = milliseconds(reckon, test, 10_000);
                System.out.printf(
                        Locale.ROOT,
                        "%-16s %8.1f ms %8.1f ms  ratio %.1f%n",
                        test.formatted("..."),
                        small,
                        large,
                        large / small);
            }
        }
    }

    private static double milliseconds(Reckon reckon, String test, int values) {
        String list = new Random(1)
                .ints(values, 1, 6_000_000)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(", "));
        Query query = reckon.convert(
                SqlText.of("SELECT count(*) FROM orders JOIN lineitem ON l_orderkey = o_orderkey WHERE o_orderkey "
                        + test.formatted(list)));
        return Quantiles.median()
                .compute(DoubleStream.generate(() -> {
                            Plan plan = reckon.plan(query, reckon.connect().session());
                            return (double) plan.planningTime().toNanos() / 1e6;
                        })
                        .limit(ROUNDS)
                        .toArray());
    }
}
