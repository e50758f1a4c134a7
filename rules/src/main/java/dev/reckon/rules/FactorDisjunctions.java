package dev.reckon.rules;

import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Disjunctions;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;

/**
 * Takes common conjuncts out of the ORs in filters and join conditions, so that they can become join keys or move to a
 * scan.
 *
 * <pre>
 * (a.k = b.k AND a.x = 1) OR (a.k = b.k AND b.y = 2)  =>  a.k = b.k AND (a.x = 1 OR b.y = 2)
 * </pre>
 */
public final class FactorDisjunctions extends NodeRule<RelNode> {
    /** The rule. */
    public FactorDisjunctions() {
        super(RelNode.class);
    }

    @Override
    protected RelNode rewrite(RelNode node) {
        RexBuilder builder = node.getCluster().getRexBuilder();
        if (node instanceof LogicalFilter filter) {
            return Plans.refilter(
                    filter, filter.getInput(), Disjunctions.factoredConjuncts(builder, filter.getCondition()));
        }
        // A mark join's row type follows the type of its condition.
        if (node instanceof LogicalJoin join && join.getJoinType() != JoinRelType.LEFT_MARK) {
            List<RexNode> factored = Disjunctions.factoredConjuncts(builder, join.getCondition());
            if (!factored.equals(Conjuncts.of(join.getCondition()))) {
                return Plans.rejoin(
                        join, join.getLeft(), join.getRight(), join.getJoinType(), Conjuncts.and(builder, factored));
            }
        }
        return node;
    }
}
