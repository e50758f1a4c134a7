package dev.reckon.benchmarks.physical;

import dev.reckon.benchmarks.cost.CostFit;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.physical.OperatorCosts;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.optimizer.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.TableScan;

/**
 * Fits the in-process engine's unit costs to the processor time of plans that stress one operator each.
 *
 * <p>Arguments: a folder for the generated tables, and a TPC-H scale.
 */
public final class InProcessCosts {
    private static final int BUCKETS = 32;
    private static final String JOIN = "SELECT max(o_custkey + l_partkey) FROM %s JOIN %s ON o_orderkey = l_orderkey";
    private static final String FEW_ORDERS = " WHERE o_custkey < 1000";
    private static final String FEW_LINES = " WHERE l_partkey < 2000";
    private static final String GROUPS = "SELECT max(m) FROM (SELECT sum(l_partkey) AS m FROM %s GROUP BY %s)";

    private record Case(String sql, String mergeJoin) {}

    private static final List<Case> CASES = List.of(
            new Case("SELECT max(l_orderkey + l_partkey) FROM lineitem_bs", "auto"),
            new Case(JOIN.formatted("orders_bs", "lineitem_bs"), "force"),
            new Case(JOIN.formatted("orders_bs", "lineitem_bs") + FEW_ORDERS, "force"),
            new Case(JOIN.formatted("orders_bs", "lineitem_bs") + FEW_LINES, "force"),
            new Case(JOIN.formatted("orders_bs", "lineitem_bs"), "never"),
            new Case(JOIN.formatted("orders_bs", "lineitem_bs") + FEW_ORDERS, "never"),
            new Case(JOIN.formatted("orders_bs", "lineitem_bs") + FEW_LINES, "never"),
            new Case(JOIN.formatted("orders_b", "lineitem_b"), "never"),
            new Case(JOIN.formatted("orders_b", "lineitem_b") + FEW_ORDERS, "never"),
            new Case(JOIN.formatted("orders", "lineitem_b"), "never"),
            new Case(JOIN.formatted("orders_b", "lineitem_bs"), "force"),
            new Case(JOIN.formatted("orders_bs", "lineitem_b"), "force"),
            new Case(GROUPS.formatted("lineitem_bs", "l_orderkey"), "auto"),
            new Case(GROUPS.formatted("lineitem_b", "l_orderkey"), "auto"),
            new Case(GROUPS.formatted("lineitem_b", "l_linenumber"), "auto"));

    private InProcessCosts() {}

    /** Prints each plan's time, and then the costs. */
    public static void main(String[] arguments) {
        if (arguments.length != 2) {
            System.err.println("usage: InProcessCosts FOLDER SCALE");
            System.exit(2);
        }
        Settings settings = new Settings().cacheFolder(Path.of(arguments[0])).engine(Engine.CALCITE);
        CostFit fit = new CostFit();
        try (Reckon reckon = Reckon.open("tpch:" + arguments[1], settings)) {
            for (Case each : CASES) {
                Session session = Session.defaults().with("merge_join", each.mergeJoin());
                Plan plan = reckon.plan(reckon.convert(SqlText.of(each.sql())), session);
                long nanos = Math.min(processorNanos(reckon, plan), processorNanos(reckon, plan));
                System.out.printf("%6d ms  %-6s %s%n", nanos / 1_000_000, each.mergeJoin(), each.sql());
                fit.add((double) nanos, costs -> cost(plan.rel(), plan.estimator(), costs));
            }
        }
        fit.print();
    }

    private static long processorNanos(Reckon reckon, Plan plan) {
        long before = processorNanos();
        reckon.backend().run(plan.rel()).toList();
        return processorNanos() - before;
    }

    private static long processorNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    private static double cost(RelNode node, Estimator estimator, OperatorCosts costs) {
        double rows = estimator.rows(node).rows();
        double[] in = node.getInputs().stream()
                .mapToDouble(input -> estimator.rows(input).rows())
                .toArray();
        double own = switch (node) {
            case TableScan _ -> costs.scan(rows);
            case PhysicalJoin join when !join.mergeKeys().isEmpty() -> costs.mergeJoin(in[0], in[1], rows);
            case PhysicalJoin join -> {
                int tables = join.distribution() == JoinDistribution.BROADCAST ? 1 : BUCKETS;
                yield costs.hashJoin(in[0], in[1], width(join.getRight(), estimator) / tables, rows);
            }
            case PhysicalAggregate aggregate when aggregate.isStreaming() -> costs.streamingAggregate(in[0], rows);
            case Aggregate aggregate when aggregate.getGroupCount() > 0 -> costs.hashAggregate(in[0], rows, 0);
            case BucketSort _ -> costs.sort(rows, width(node, estimator), BUCKETS);
            default -> 0;
        };
        return own
                + node.getInputs().stream()
                        .mapToDouble(input -> cost(input, estimator, costs))
                        .sum();
    }

    private static double width(RelNode node, Estimator estimator) {
        return IntStream.range(0, node.getRowType().getFieldCount())
                .mapToDouble(field -> estimator.column(node, field).width())
                .sum();
    }
}
