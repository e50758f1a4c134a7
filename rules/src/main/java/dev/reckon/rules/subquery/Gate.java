package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Makes a subquery in a branch of a CASE safe to run for every outer row: for a row that does not take the branch, no
 * row of the subquery reaches anything that can fail.
 *
 * @param taken reads the outer row, and so makes the subquery a correlated one
 */
record Gate(RexBuilder builder, RexNode taken) {
    static boolean canFail(RelNode rows) {
        return PlanSearch.anyNode(rows, Gate::failsItself);
    }

    /** The same rows where the branch is taken, and none elsewhere. */
    RelNode around(RelNode rows) {
        return Plans.filter(inside(rows), List.of(taken));
    }

    /** The same value where the branch is taken. */
    RexNode around(RexNode value) {
        return Effects.canFail(value)
                ? builder.makeCall(SqlStdOperatorTable.CASE, taken, value, builder.makeNullLiteral(value.getType()))
                : value;
    }

    private RelNode inside(RelNode original) {
        RelNode node = Plans.mapInputs(original, this::inside);
        if (!failsItself(node)) {
            return node;
        }
        if (node instanceof Filter filter) {
            return Plans.refilter(filter, filter.getInput(), conjuncts(filter.getCondition()));
        }
        if (node instanceof Join join) {
            RexNode condition = Conjuncts.and(builder, conjuncts(join.getCondition()));
            return Plans.rejoin(join, join.getLeft(), join.getRight(), join.getJoinType(), condition);
        }
        return Plans.mapInputs(node, input -> Plans.filter(input, List.of(taken)));
    }

    private List<RexNode> conjuncts(RexNode condition) {
        return Conjuncts.of(condition).stream()
                .map(conjunct -> isJoinKey(conjunct) ? key((RexCall) conjunct) : around(conjunct))
                .toList();
    }

    /** Inside a CASE a key could not be hashed, so only a side that is the outer row's is gated. */
    private RexNode key(RexCall equality) {
        return builder.makeCall(
                equality.op,
                equality.operands.stream()
                        .map(side -> Columns.of(side).isEmpty() ? around(side) : side)
                        .toList());
    }

    private static boolean isJoinKey(RexNode conjunct) {
        return conjunct.isA(SqlKind.EQUALS)
                && ((RexCall) conjunct)
                        .operands.stream()
                                .allMatch(side -> Expressions.any(
                                        side, part -> part instanceof RexInputRef || part instanceof RexFieldAccess));
    }

    static boolean failsItself(RelNode node) {
        return node instanceof Aggregate aggregate
                ? aggregate.getAggCallList().stream()
                        .anyMatch(call -> call.getAggregation().kind == SqlKind.SINGLE_VALUE)
                : PlanSearch.expressionsOf(node).stream().anyMatch(Effects::canFail);
    }
}
