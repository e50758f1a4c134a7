package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Drops the conjuncts of filters and joins that are true of every row that reaches them.
 *
 * <pre>
 * Filter(price &gt; 0 AND size = 5, part), every price positive  =>  Filter(size = 5, part)
 * </pre>
 */
final class RemoveTrueConditions extends NodeRule<RelNode> {
    private final Facts facts;

    RemoveTrueConditions(Facts facts) {
        super(RelNode.class);
        this.facts = facts;
    }

    @Override
    protected RelNode rewrite(RelNode node) {
        if (node instanceof LogicalFilter filter) {
            List<RexNode> conjuncts = Conjuncts.of(filter.getCondition());
            RowBounds row = facts.of(filter.getInput()).row();
            return conjuncts.removeIf(conjunct -> facts.bounds().isAlwaysTrue(conjunct, row))
                            && (filter.getInput() instanceof TableScan || needNoGuard(conjuncts))
                    ? Plans.refilter(filter, filter.getInput(), conjuncts)
                    : filter;
        }
        // A mark join's row type follows the type of its condition.
        if (node instanceof LogicalJoin join && join.getJoinType() != JoinRelType.LEFT_MARK) {
            List<RexNode> conjuncts = Conjuncts.of(join.getCondition());
            if (conjuncts.removeIf(conjunct -> isIdle(conjunct, join)) && needNoGuard(conjuncts)) {
                RexNode condition = Conjuncts.and(join.getCluster().getRexBuilder(), conjuncts);
                return Plans.rejoin(join, join.getLeft(), join.getRight(), join.getJoinType(), condition);
            }
        }
        return node;
    }

    /** An equality of two constant columns stays, or the search for an order would see a cross join and shun it. */
    private boolean isIdle(RexNode conjunct, LogicalJoin join) {
        return !conjunct.isA(SqlKind.EQUALS)
                && !conjunct.isA(SqlKind.IS_NOT_DISTINCT_FROM)
                && facts.bounds().isAlwaysTrue(conjunct, facts.pairs(join));
    }

    /** A guard such as {@code n <> 0} may be true only thanks to a join that, once reordered, runs later. */
    private static boolean needNoGuard(List<RexNode> conjuncts) {
        return conjuncts.stream().noneMatch(Effects::canFail);
    }
}
