package dev.reckon.optimizer.order;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.rel.Equality;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;

/** A full join keeps its place among the others, but its sides can swap. */
final class FullJoins {
    private FullJoins() {}

    /** A full join as it should run. Any other join comes back as it is. */
    static RelNode plan(Join join, Estimator estimator, boolean maySwap) {
        if (!(join instanceof LogicalJoin)
                || join.getJoinType() != JoinRelType.FULL
                || !Effects.isMovable(join.getCondition())) {
            return join;
        }
        int leftWidth = Plans.width(join.getLeft());
        int rightWidth = Plans.width(join.getRight());
        boolean keyed = Conjuncts.of(join.getCondition()).stream()
                .anyMatch(conjunct -> Equality.of(conjunct, leftWidth) != null);
        JoinMethod method = keyed ? JoinMethod.HASH : JoinMethod.NESTED_LOOP;
        if (!maySwap
                || estimator.rows(join.getRight()).rows()
                        <= estimator.rows(join.getLeft()).rows()) {
            return new PhysicalJoin(join.getLeft(), join.getRight(), join.getCondition(), JoinRelType.FULL, method);
        }
        RexNode condition =
                Columns.remap(join.getCondition(), field -> field < leftWidth ? field + rightWidth : field - leftWidth);
        RelNode swapped = new PhysicalJoin(join.getRight(), join.getLeft(), condition, JoinRelType.FULL, method);
        List<RexNode> columns = Plans.columns(swapped);
        Collections.rotate(columns, leftWidth);
        return Plans.projectAs(swapped, columns, join.getRowType());
    }
}
