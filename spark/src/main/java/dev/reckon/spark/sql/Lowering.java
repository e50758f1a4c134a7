package dev.reckon.spark.sql;

import com.google.common.collect.ImmutableList;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.Equality;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Restates the operators that Spark's SQL lacks or runs otherwise, and drops those that Spark adds by itself. */
final class Lowering {
    private Lowering() {}

    static RelNode of(RelNode plan) {
        RelNode node = Plans.mapSubqueries(Plans.mapInputs(plan, Lowering::of), Lowering::of);
        return switch (node) {
            case BucketExchange _, BucketSort _ -> node.getInput(0);
            case PhysicalJoin join when join.distribution() == JoinDistribution.REPARTITIONED -> withoutNullKeys(join);
            case Aggregate aggregate when Plans.width(aggregate) == 0 -> Plans.project(oneRow(node), List.of());
            case Aggregate aggregate
            when aggregate.getGroupCount() > 0 && aggregate.getGroupSets().contains(ImmutableBitSet.of()) ->
                withGrandTotal(aggregate);
            case Project project when project.containsOver() -> withSparksWindows(project);
            default -> node;
        };
    }

    /** Rows whose NULL key can match nothing would all be sent to one task. */
    private static RelNode withoutNullKeys(PhysicalJoin join) {
        RexBuilder rex = join.getCluster().getRexBuilder();
        List<RexNode> left = new ArrayList<>();
        List<RexNode> right = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(join.getCondition())) {
            Equality key = Equality.of(conjunct, Plans.width(join.getLeft()));
            if (key != null && key.kind() == Equality.Kind.EQUAL) {
                left.add(rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, key.left()));
                right.add(rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, key.right()));
            }
        }
        JoinRelType type = join.getJoinType();
        boolean keepsLeft = type.generatesNullsOnRight() || type == JoinRelType.ANTI;
        return Plans.withInputs(
                join,
                List.of(
                        keepsLeft ? join.getLeft() : Plans.filter(join.getLeft(), left),
                        type.generatesNullsOnLeft() ? join.getRight() : Plans.filter(join.getRight(), right)));
    }

    /**
     * Over no rows, Spark gives no row even for the empty grouping set. So the input gets one more row, which no function
     * sees, and the other groups that hold nothing else are dropped.
     */
    private static RelNode withGrandTotal(Aggregate aggregate) {
        RexBuilder rex = aggregate.getCluster().getRexBuilder();
        RelNode real = Plans.extend(aggregate.getInput(), List.of(rex.makeLiteral(true)));
        int isReal = Plans.width(real) - 1;
        List<RexNode> blanks = Plans.columns(real).stream()
                .<RexNode>map(column -> SqlTypeUtil.isBoolean(column.getType())
                        ? rex.makeLiteral(false)
                        : rex.makeNullLiteral(column.getType()))
                .toList();
        RelNode input = LogicalUnion.create(List.of(real, Plans.project(oneRow(real), blanks)), true);

        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            boolean seesRows = call.getAggregation().allowsFilter() && !call.hasFilter();
            calls.add(call.adaptTo(input, call.getArgList(), seesRows ? isReal : call.filterArg, true, true));
        }
        Integer[] keys = aggregate.getGroupSet().asList().toArray(Integer[]::new);
        calls.add(Plans.call(SqlStdOperatorTable.MAX, input, false, isReal));
        calls.add(Plans.call(SqlStdOperatorTable.GROUPING, input, false, keys));
        RelNode groups =
                LogicalAggregate.create(input, List.of(), aggregate.getGroupSet(), aggregate.getGroupSets(), calls);

        int width = Plans.width(aggregate);
        RexNode isTotal = rex.makeCall(
                SqlStdOperatorTable.EQUALS,
                Plans.column(groups, width + 1),
                rex.makeBigintLiteral(BigDecimal.valueOf((1L << keys.length) - 1)));
        RelNode kept = Plans.filter(
                groups, List.of(rex.makeCall(SqlStdOperatorTable.OR, Plans.column(groups, width), isTotal)));
        return Plans.projectAs(kept, Plans.columns(kept).subList(0, width), aggregate.getRowType());
    }

    /** Spark wants an order for ranks and for most frames; with a constant one, all rows are peers. */
    private static RelNode withSparksWindows(Project project) {
        RexBuilder rex = project.getCluster().getRexBuilder();
        return project.accept(new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
                RexWindow window = over.getWindow();
                // NTILE reads no frame, but Spark takes only one.
                boolean tiles = over.isA(SqlKind.NTILE);
                return rex.makeOver(
                        over.getType(),
                        over.getAggOperator(),
                        over.getOperands(),
                        window.partitionKeys,
                        window.orderKeys.isEmpty()
                                ? ImmutableList.of(new RexFieldCollation(rex.makeLiteral(true), Set.of()))
                                : window.orderKeys,
                        tiles ? RexWindowBounds.UNBOUNDED_PRECEDING : window.getLowerBound(),
                        tiles ? RexWindowBounds.CURRENT_ROW : window.getUpperBound(),
                        window.getExclude(),
                        tiles || window.isRows(),
                        true,
                        false,
                        over.isDistinct(),
                        over.ignoreNulls());
            }
        });
    }

    private static RelNode oneRow(RelNode beside) {
        return LogicalValues.createOneRow(beside.getCluster());
    }
}
