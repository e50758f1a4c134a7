package dev.reckon.optimizer.facts.rules;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Filters each input of some joins by what every branch of an OR across them asks of it. The OR itself stays. Unlike a
 * conjunctive normal form, no result is larger than the OR.
 *
 * <pre>
 * Join(a, b, (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4))
 *   =>  Join(Filter(x = 1 OR x = 3, a), Filter(y = 2 OR y = 4, b), the same)
 * </pre>
 */
final class InferFiltersFromOr extends NodeRule<RelNode> {
    InferFiltersFromOr() {
        super(RelNode.class);
    }

    @Override
    protected RelNode rewrite(RelNode node) {
        RelNode result = node;
        if (node instanceof LogicalJoin join) {
            JoinRelType type = join.getJoinType();
            for (RexNode or : ors(join.getCondition())) {
                result = inputs(result, or, type.canPushLeftFromWithin(), Proofs.ignoresUnmatchedRight(type));
            }
        } else if (node instanceof LogicalFilter filter && filter.getInput() instanceof LogicalJoin) {
            for (RexNode or : ors(filter.getCondition())) {
                result = Plans.mapInputs(result, input -> filtered(input, or));
            }
        }
        return result;
    }

    private static List<RexNode> ors(RexNode condition) {
        List<RexNode> conjuncts = Conjuncts.of(condition);
        conjuncts.removeIf(conjunct -> !conjunct.isA(SqlKind.OR));
        return conjuncts;
    }

    private static RelNode inputs(RelNode join, RexNode condition, boolean filtersLeft, boolean filtersRight) {
        RexBuilder builder = join.getCluster().getRexBuilder();
        RelNode left = join.getInput(0);
        RelNode right = join.getInput(1);
        int leftWidth = Plans.width(left);
        RexNode onLeft = filtersLeft ? implied(builder, condition, 0, leftWidth) : null;
        RexNode onRight = filtersRight ? implied(builder, condition, leftWidth, leftWidth + Plans.width(right)) : null;
        return Plans.withInputs(
                join,
                List.of(
                        onLeft == null ? left : filtered(left, onLeft),
                        onRight == null ? right : filtered(right, Columns.shift(onRight, -leftWidth))));
    }

    /** The node without some of its rows that fail a condition. Between joins, a filter would only count twice. */
    private static RelNode filtered(RelNode node, RexNode condition) {
        if (node instanceof LogicalJoin join) {
            JoinRelType type = join.getJoinType();
            return inputs(
                    join,
                    condition,
                    type.canPushLeftFromAbove(),
                    type == JoinRelType.INNER || type == JoinRelType.RIGHT);
        }
        if (node instanceof LogicalFilter filter) {
            if (filter.getInput() instanceof LogicalJoin) {
                return Plans.mapInputs(filter, input -> filtered(input, condition));
            }
            List<RexNode> conjuncts = Conjuncts.of(filter.getCondition());
            List<RexNode> missing = Conjuncts.of(condition);
            missing.removeAll(conjuncts);
            conjuncts.addAll(missing);
            return missing.isEmpty() ? filter : Plans.refilter(filter, filter.getInput(), conjuncts);
        }
        return Plans.filter(node, List.of(condition));
    }

    /** A condition on the columns from one to before another that is true whenever the given one is, or null. */
    private static @Nullable RexNode implied(RexBuilder builder, RexNode condition, int from, int to) {
        if (!condition.isA(SqlKind.AND) && !condition.isA(SqlKind.OR)) {
            ImmutableBitSet columns = Columns.of(condition);
            boolean usable = columns.nextSetBit(0) >= from
                    && columns.length() <= to
                    && Effects.isMovable(condition)
                    && !Effects.canFail(condition);
            return usable ? condition : null;
        }
        Set<RexNode> parts = new LinkedHashSet<>();
        for (RexNode operand : ((RexCall) condition).operands) {
            RexNode part = implied(builder, operand, from, to);
            if (part != null) {
                parts.add(part);
            } else if (condition.isA(SqlKind.OR)) {
                return null;
            }
        }
        if (condition.isA(SqlKind.OR)) {
            return Conjuncts.or(builder, parts);
        }
        return parts.isEmpty() ? null : Conjuncts.and(builder, parts);
    }
}
