package dev.reckon.rules;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Moves every conjunct to the lowest operator that has its columns, in one pass that builds each node once. A conjunct
 * over both sides of an inner join becomes part of its condition.
 *
 * <pre>
 * Filter(a.k = b.k AND a.x = 1, Join(a, b, TRUE))  =>  Join(Filter(a.x = 1, a), b, a.k = b.k)
 * </pre>
 */
public final class PushDownPredicates extends PlanRule {
    /** A movable condition, with the first and last columns that it reads; a constant has -1 for both. */
    private record Conjunct(RexNode condition, int first, int last) {
        static Conjunct of(RexNode condition) {
            ImmutableBitSet columns = Columns.of(condition);
            return new Conjunct(condition, columns.nextSetBit(0), columns.length() - 1);
        }

        Conjunct shiftedBack(int offset) {
            return new Conjunct(Columns.shift(condition, -offset), first - offset, last - offset);
        }
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        return push(plan, List.of());
    }

    /** The node's rows that pass the conjuncts. */
    private static RelNode push(RelNode node, List<Conjunct> conjuncts) {
        if (node instanceof LogicalFilter filter) {
            return pushIntoFilter(filter, conjuncts);
        }
        if (node instanceof LogicalJoin join) {
            return pushIntoJoin(join, conjuncts);
        }
        List<RelNode> inputs = new ArrayList<>(node.getInputs());
        List<List<Conjunct>> below = new ArrayList<>(inputs.size());
        inputs.forEach(input -> below.add(new ArrayList<>()));
        List<RexNode> staying = new ArrayList<>();
        for (Conjunct conjunct : conjuncts) {
            List<RexNode> perInput = PredicateRoutes.below(node, conjunct.condition);
            if (perInput.isEmpty()) {
                staying.add(conjunct.condition);
            }
            for (int i = 0; i < perInput.size(); i++) {
                for (RexNode part : Conjuncts.of(perInput.get(i))) {
                    below.get(i).add(Conjunct.of(part));
                }
            }
        }
        for (int i = 0; i < inputs.size(); i++) {
            inputs.set(i, push(inputs.get(i), below.get(i)));
        }
        return filtered(Plans.withInputs(node, inputs), staying);
    }

    private static RelNode pushIntoFilter(LogicalFilter filter, List<Conjunct> fromAbove) {
        List<Conjunct> moving = new ArrayList<>();
        List<RexNode> staying = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(filter.getCondition())) {
            if (Effects.isMovable(conjunct)) {
                moving.add(Conjunct.of(conjunct));
            } else {
                staying.add(conjunct);
            }
        }
        // The lower filter's conjuncts come first: they may guard the upper one's.
        moving.addAll(fromAbove);
        RelNode input = push(filter.getInput(), moving);
        if (staying.isEmpty() && input instanceof LogicalFilter same && same.getInput() == filter.getInput()) {
            return Plans.refilter(filter, same.getInput(), Conjuncts.of(same.getCondition()));
        }
        return Plans.refilter(filter, input, staying);
    }

    private static RelNode pushIntoJoin(LogicalJoin join, List<Conjunct> fromAbove) {
        JoinRelType type = join.getJoinType();
        int leftWidth = Plans.width(join.getLeft());
        List<Conjunct> left = new ArrayList<>();
        List<Conjunct> right = new ArrayList<>();
        List<RexNode> written = Conjuncts.of(join.getCondition());
        List<RexNode> on = new ArrayList<>();
        boolean filtersRight = Proofs.ignoresUnmatchedRight(type);
        for (RexNode condition : written) {
            Conjunct conjunct = Effects.isMovable(condition) ? Conjunct.of(condition) : null;
            if (conjunct != null && conjunct.last < leftWidth && type.canPushLeftFromWithin()) {
                left.add(conjunct);
            } else if (conjunct != null && conjunct.first >= leftWidth && filtersRight) {
                right.add(conjunct.shiftedBack(leftWidth));
            } else {
                on.add(condition);
            }
        }
        List<RexNode> staying = new ArrayList<>();
        for (Conjunct conjunct : fromAbove) {
            if (conjunct.last < leftWidth && type.canPushLeftFromAbove()) {
                left.add(conjunct);
            } else if (conjunct.first >= leftWidth && type.canPushRightFromAbove()) {
                right.add(conjunct.shiftedBack(leftWidth));
            } else {
                (type == JoinRelType.INNER ? on : staying).add(conjunct.condition);
            }
        }
        RexNode condition = on.equals(written)
                ? join.getCondition()
                : Conjuncts.and(join.getCluster().getRexBuilder(), distinct(on));
        return filtered(
                Plans.rejoin(join, push(join.getLeft(), left), push(join.getRight(), right), type, condition), staying);
    }

    private static RelNode filtered(RelNode node, List<RexNode> conjuncts) {
        return Plans.filter(node, distinct(conjuncts));
    }

    /** A repeated conjunct would count twice in an estimate. */
    private static Collection<RexNode> distinct(List<RexNode> conjuncts) {
        return conjuncts.size() < 2 ? conjuncts : new LinkedHashSet<>(conjuncts);
    }
}
