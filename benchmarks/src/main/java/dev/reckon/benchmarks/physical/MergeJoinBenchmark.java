package dev.reckon.benchmarks.physical;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.physical.PhysicalSettings;
import dev.reckon.optimizer.physical.PhysicalSettings.MergeJoin;
import dev.reckon.optimizer.session.Session;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/**
 * Times joins of orders and line items with {@code merge_join} at each of its values. The times are of running a plan,
 * reading the files included.
 *
 * <p>Arguments: a folder for the generated tables; {@code headline}, {@code grid} or {@code layouts}; and TPC-H scales.
 */
public final class MergeJoinBenchmark {
    private static final List<String> HEADLINES = List.of(
            "SELECT count(*) FROM %s",
            "SELECT max(o_custkey + l_partkey) FROM %s",
            "SELECT sum(o_totalprice * l_discount) FROM %s",
            "SELECT max(n) FROM (SELECT sum(o_custkey * l_linenumber) AS n FROM %s GROUP BY o_orderkey)");

    /** A query's aggregate reads both sides, so that the join cannot be replaced by one of groups. */
    private record Case(String orders, String lineitem, int ordersPercent, int lineitemPercent) {
        String sql() {
            return """
                    SELECT count(*), max(o_custkey + l_partkey) FROM %s JOIN %s ON o_orderkey = l_orderkey
                    WHERE o_orderdate < DATE '1992-01-01' + %d AND l_quantity <= %d""".formatted(orders, lineitem, 2406 * ordersPercent / 100, lineitemPercent / 2);
        }

        @Override
        public String toString() {
            return "%s (%d%%) x %s (%d%%)".formatted(orders, ordersPercent, lineitem, lineitemPercent);
        }
    }

    private MergeJoinBenchmark() {}

    /** Prints a line for each case. */
    public static void main(String[] arguments) {
        if (arguments.length < 3) {
            System.err.println("usage: MergeJoinBenchmark FOLDER headline|grid|layouts SCALE...");
            System.exit(2);
        }
        System.out.printf("Heap: %d MB%n", Runtime.getRuntime().maxMemory() >> 20);
        Settings settings = new Settings().cacheFolder(Path.of(arguments[0])).engine(Engine.CALCITE);
        for (String scale : Arrays.asList(arguments).subList(2, arguments.length)) {
            try (Reckon reckon = Reckon.open("tpch:" + scale, settings)) {
                if (arguments[1].equals("headline")) {
                    headline(reckon);
                } else {
                    System.out.printf(
                            "%-44s%10s%10s%12s%7s%11s%n",
                            "scale " + scale, "merge ms", "hash ms", "hash/merge", "auto", "auto/best");
                    cases(arguments[1]).forEach(join -> measure(reckon, join));
                }
            }
        }
    }

    /** The default plan over the sorted tables, against hashing the same tables and hashing their shuffled twins. */
    private static void headline(Reckon reckon) {
        System.out.printf("%9s%9s%7s%10s%7s%n", "merge ms", "hash ms", "ratio", "twins ms", "ratio");
        for (String query : HEADLINES) {
            String sorted = query.formatted("orders_bs JOIN lineitem_bs ON o_orderkey = l_orderkey");
            String shuffled = sorted.replace("_bs", "_b");
            double[] millis = Timings.medians(
                    reckon,
                    List.of(
                            plan(reckon, sorted, MergeJoin.AUTO),
                            plan(reckon, sorted, MergeJoin.NEVER),
                            plan(reckon, shuffled, MergeJoin.AUTO)));
            System.out.printf(
                    "%9.0f%9.0f%7.2f%10.0f%7.2f  %s%n",
                    millis[0],
                    millis[1],
                    millis[1] / millis[0],
                    millis[2],
                    millis[2] / millis[0],
                    query.formatted("..."));
        }
    }

    private static List<Case> cases(String name) {
        return switch (name) {
            case "grid" ->
                Stream.of(100, 10, 1)
                        .flatMap(orders ->
                                Stream.of(100, 10, 2).map(lines -> new Case("orders_bs", "lineitem_bs", orders, lines)))
                        .toList();
            case "layouts" ->
                List.of(
                        new Case("orders_b", "lineitem_b", 100, 100),
                        new Case("orders_b", "lineitem_bs", 100, 100),
                        new Case("orders_b", "lineitem_bs", 1, 100),
                        new Case("orders_bs", "lineitem_b", 100, 100),
                        new Case("orders_bs", "lineitem_b", 100, 2),
                        new Case("orders", "lineitem_bs", 100, 100),
                        new Case("orders", "lineitem_bs", 1, 100));
            default -> throw new IllegalArgumentException("No such set of cases: " + name);
        };
    }

    /** Where {@code auto} gives the plan of either other value, it gets that plan's time. */
    private static void measure(Reckon reckon, Case join) {
        RelNode merge = plan(reckon, join.sql(), MergeJoin.FORCE);
        RelNode hash = plan(reckon, join.sql(), MergeJoin.NEVER);
        RelNode auto = plan(reckon, join.sql(), MergeJoin.AUTO);
        int chosen = Stream.of(merge, hash).map(RelOptUtil::toString).toList().indexOf(RelOptUtil.toString(auto));
        double[] millis = Timings.medians(reckon, chosen < 0 ? List.of(merge, hash, auto) : List.of(merge, hash));
        System.out.printf(
                "%-44s%10.0f%10.0f%12.2f%7s%11.2f%n",
                join,
                millis[0],
                millis[1],
                millis[1] / millis[0],
                chosen < 0 ? "other" : chosen == 0 ? "merge" : "hash",
                millis[chosen < 0 ? 2 : chosen] / Math.min(millis[0], millis[1]));
    }

    private static RelNode plan(Reckon reckon, String sql, MergeJoin setting) {
        Session session = Session.defaults().with(PhysicalSettings.MERGE_JOIN, setting);
        return reckon.plan(reckon.convert(SqlText.of(sql)), session).rel();
    }
}
