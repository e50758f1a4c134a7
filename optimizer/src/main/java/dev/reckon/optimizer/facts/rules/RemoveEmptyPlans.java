package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.facts.JoinFacts;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Replaces what can have no rows by empty VALUES, and removes the joins and set operations that this leaves idle.
 *
 * <pre>
 * Filter(x &gt; 5 AND x &lt; 3, t)                   =>  Values()
 * LeftJoin(a, b, a.k = b.k), the keys disjoint  =>  Project(a.*, NULL, ..., a)
 * </pre>
 */
final class RemoveEmptyPlans extends NodeRule<RelNode> {
    private final Facts facts;

    RemoveEmptyPlans(Facts facts) {
        super(RelNode.class);
        this.facts = facts;
    }

    @Override
    protected RelNode rewrite(RelNode node) {
        if (isEmpty(node)) {
            return node instanceof Values ? node : LogicalValues.createEmpty(node.getCluster(), node.getRowType());
        }
        return switch (node) {
            case LogicalJoin join
            when join.getJoinType() != JoinRelType.INNER && join.getJoinType() != JoinRelType.SEMI ->
                withoutMatches(join);
            case SetOp setOp -> withoutEmptyInputs(setOp);
            default -> node;
        };
    }

    private RelNode withoutMatches(LogicalJoin join) {
        if (JoinFacts.matching(join, facts).matched() != null) {
            return join;
        }
        return switch (join.getJoinType()) {
            case ANTI -> join.getLeft();
            case LEFT -> Padding.leftAlone(join, join.getLeft());
            case RIGHT -> Padding.rightAlone(join, join.getRight());
            case FULL ->
                isEmpty(join.getLeft())
                        ? Padding.rightAlone(join, join.getRight())
                        : isEmpty(join.getRight()) ? Padding.leftAlone(join, join.getLeft()) : join;
            // A condition that is never true may still be NULL, and so may the mark.
            case LEFT_MARK -> isEmpty(join.getRight()) ? unmarked(join) : join;
            default -> join;
        };
    }

    private static RelNode unmarked(LogicalJoin join) {
        List<RexNode> outputs = Plans.columns(join.getLeft());
        outputs.add(join.getCluster().getRexBuilder().makeLiteral(false));
        return Plans.projectAs(join.getLeft(), outputs, join.getRowType());
    }

    private RelNode withoutEmptyInputs(SetOp setOp) {
        List<RelNode> inputs = new ArrayList<>(setOp.getInputs());
        if (setOp.kind == SqlKind.INTERSECT || !inputs.removeIf(this::isEmpty)) {
            return setOp;
        }
        inputs.replaceAll(input -> retyped(input, setOp));
        if (inputs.size() > 1) {
            return retyped(setOp.copy(setOp.getTraitSet(), inputs), setOp);
        }
        RelNode only = inputs.getFirst();
        return setOp.all ? only : Plans.aggregate(only, ImmutableBitSet.range(Plans.width(only)), List.of());
    }

    private static RelNode retyped(RelNode node, SetOp like) {
        return node.getRowType().equalsSansFieldNames(like.getRowType())
                ? node
                : Plans.projectAs(node, Plans.columns(node), like.getRowType());
    }

    private boolean isEmpty(RelNode node) {
        return facts.of(node).isEmpty();
    }
}
