package dev.reckon.benchmarks.planning;

import com.google.common.reflect.Reflection;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.session.Session;
import java.lang.reflect.InvocationHandler;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.ConventionTraitDef;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.DphypJoinReorderRule;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.tools.Programs;
import org.jspecify.annotations.Nullable;

/** Calcite's own join optimizers, on the same converted queries and the same table sizes as Reckon. */
final class CalcitePlanners {
    private CalcitePlanners() {}

    /** A query of scans, filters, projections, joins and aggregates, in a cluster with a Volcano planner. */
    static RelNode convert(Reckon reckon, String sql) {
        Query query = reckon.convert(SqlText.of(sql));
        RelNode written = query.rel();
        Estimator sizes = reckon.plan(query, Session.defaults()).estimator();
        VolcanoPlanner planner = new VolcanoPlanner();
        planner.addRelTraitDef(ConventionTraitDef.INSTANCE);
        planner.addRelTraitDef(RelCollationTraitDef.INSTANCE);
        return copy(
                written,
                RelOptCluster.create(planner, written.getCluster().getRexBuilder()),
                scan -> sizes.rows(scan).rows());
    }

    static RelNode heuristic(RelNode query) {
        return Programs.heuristicJoinOrder(Programs.RULE_SET, false, 2)
                .run(
                        query.getCluster().getPlanner(),
                        query,
                        query.getTraitSet().replace(EnumerableConvention.INSTANCE),
                        List.of(),
                        List.of());
    }

    static RelNode greedy(RelNode query) {
        return gatherAndOrder(query, CoreRules.JOIN_TO_MULTI_JOIN, CoreRules.MULTI_JOIN_OPTIMIZE);
    }

    static RelNode dpHyp(RelNode query) {
        // The cap is a method of the rule's configuration, with no setter.
        DphypJoinReorderRule.Config uncapped = Reflection.newProxy(
                DphypJoinReorderRule.Config.class, (proxy, method, arguments) -> switch (method.getName()) {
                    case "bloat" -> Integer.MAX_VALUE;
                    case "toRule" -> InvocationHandler.invokeDefault(proxy, method);
                    default -> method.invoke(DphypJoinReorderRule.Config.DEFAULT, arguments);
                });
        return gatherAndOrder(query, CoreRules.JOIN_TO_HYPER_GRAPH, uncapped.toRule());
    }

    private static RelNode gatherAndOrder(RelNode query, RelOptRule gather, RelOptRule order) {
        HepPlanner planner = new HepPlanner(HepProgram.builder()
                .addRuleInstance(CoreRules.FILTER_INTO_JOIN)
                .addMatchOrder(HepMatchOrder.BOTTOM_UP)
                .addRuleInstance(gather)
                .addRuleInstance(order)
                .build());
        planner.setRoot(query);
        return planner.findBestExp();
    }

    private static RelNode copy(RelNode rel, RelOptCluster cluster, ToDoubleFunction<TableScan> rows) {
        List<RelNode> inputs = rel.getInputs().stream()
                .map(input -> copy(input, cluster, rows))
                .toList();
        return switch (rel) {
            case TableScan scan -> scan(scan, cluster, rows);
            case Filter filter -> LogicalFilter.create(inputs.getFirst(), filter.getCondition());
            case Project project ->
                LogicalProject.create(
                        inputs.getFirst(), List.of(), project.getProjects(), project.getRowType(), Set.of());
            case Join join ->
                LogicalJoin.create(
                        inputs.getFirst(),
                        inputs.getLast(),
                        List.of(),
                        join.getCondition(),
                        Set.of(),
                        join.getJoinType());
            case Aggregate aggregate ->
                LogicalAggregate.create(
                        inputs.getFirst(), List.of(), aggregate.getGroupSet(), null, aggregate.getAggCallList());
            default ->
                throw new IllegalArgumentException(
                        "Only join queries are timed, and this one has a " + rel.getRelTypeName());
        };
    }

    private static RelNode scan(TableScan scan, RelOptCluster cluster, ToDoubleFunction<TableScan> rows) {
        List<String> name = scan.getTable().getQualifiedName();
        SizedTable table = new SizedTable(scan.getRowType(), rows.applyAsDouble(scan));
        return LogicalTableScan.create(
                cluster,
                RelOptTableImpl.create(null, scan.getRowType(), name, table, Expressions.constant(null)),
                List.of());
    }

    private static final class SizedTable extends AbstractTable implements ScannableTable {
        private final RelDataType rowType;
        private final double rows;

        SizedTable(RelDataType rowType, double rows) {
            this.rowType = rowType;
            this.rows = rows;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory types) {
            return rowType;
        }

        @Override
        public Statistic getStatistic() {
            return Statistics.of(rows, List.of());
        }

        @Override
        public Enumerable<@Nullable Object[]> scan(DataContext context) {
            throw new UnsupportedOperationException("these plans are only timed, never run");
        }
    }
}
