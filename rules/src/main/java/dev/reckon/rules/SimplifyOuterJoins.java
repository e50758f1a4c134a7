package dev.reckon.rules;

import dev.reckon.rules.expression.Nulls;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Stops an outer join from padding rows that a filter or a join above it would discard.
 *
 * <pre>
 * Filter(b.x > 1, LeftJoin(a, b))  =>  Filter(b.x > 1, InnerJoin(a, b))
 * </pre>
 */
public final class SimplifyOuterJoins extends PlanRule {
    /** Whether the operators above a node discard every row in which all of some columns are NULL. */
    private interface Discards {
        Discards NOTHING = nullColumns -> false;

        boolean test(ImmutableBitSet nullColumns);

        default Discards orRejectedBy(RexNode condition) {
            return nullColumns -> Nulls.rejects(condition, nullColumns::get) || test(nullColumns);
        }
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        return simplify(plan, Discards.NOTHING);
    }

    private static RelNode simplify(RelNode node, Discards above) {
        if (node instanceof LogicalJoin join) {
            return simplify(join, above);
        }
        Discards below = forInputs(node, above);
        return Plans.mapInputs(node, input -> simplify(input, below));
    }

    private static Discards forInputs(RelNode node, Discards above) {
        if (node instanceof Filter filter) {
            return above.orRejectedBy(filter.getCondition());
        }
        if (above == Discards.NOTHING || node instanceof Union) {
            return above;
        }
        if (node instanceof Project project && !project.containsOver()) {
            List<RexNode> expressions = project.getProjects();
            return nulls -> above.test(where(expressions.size(), i -> Nulls.isNull(expressions.get(i), nulls::get)));
        }
        if (node instanceof Aggregate aggregate && Aggregate.isSimple(aggregate) && aggregate.getGroupCount() > 0) {
            List<Integer> keys = aggregate.getGroupSet().toList();
            return nulls -> above.test(where(keys.size(), i -> nulls.get(keys.get(i))));
        }
        return node instanceof Sort sort && sort.fetch == null && sort.offset == null ? above : Discards.NOTHING;
    }

    private static RelNode simplify(LogicalJoin join, Discards above) {
        int leftWidth = Plans.width(join.getLeft());
        JoinRelType type = join.getJoinType();
        if (type.generatesNullsOnLeft() && above.test(ImmutableBitSet.range(leftWidth))) {
            type = type.cancelNullsOnLeft();
        }
        if (type.generatesNullsOnRight() && above.test(ImmutableBitSet.range(leftWidth, Plans.width(join)))) {
            type = type.cancelNullsOnRight();
        }
        RexNode condition = join.getCondition();
        Discards left = type.canPushLeftFromAbove() ? above : Discards.NOTHING;
        Discards right = type.canPushRightFromAbove() ? above : Discards.NOTHING;
        Discards shifted = Proofs.ignoresUnmatchedRight(type) ? right.orRejectedBy(condition) : right;
        RelNode result = Plans.rejoin(
                join,
                simplify(join.getLeft(), type.canPushLeftFromWithin() ? left.orRejectedBy(condition) : left),
                simplify(join.getRight(), nulls -> shifted.test(nulls.shift(leftWidth))),
                type,
                condition);
        return type == join.getJoinType() || RelOptUtil.areRowTypesEqual(result.getRowType(), join.getRowType(), false)
                ? result
                : Plans.projectAs(result, Plans.columns(result), join.getRowType());
    }

    private static ImmutableBitSet where(int width, IntPredicate test) {
        return ImmutableBitSet.of(IntStream.range(0, width).filter(test).toArray());
    }
}
