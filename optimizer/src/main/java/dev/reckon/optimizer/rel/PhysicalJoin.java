package dev.reckon.optimizer.rel;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;

/** A join whose place in the order, and whose method, are decided. */
public final class PhysicalJoin extends Join {
    private final JoinMethod method;

    /** Joins two inputs by a method. */
    public PhysicalJoin(RelNode left, RelNode right, RexNode condition, JoinRelType type, JoinMethod method) {
        super(
                left.getCluster(),
                left.getCluster().traitSetOf(Convention.NONE),
                List.of(),
                left,
                right,
                condition,
                Set.of(),
                type);
        this.method = method;
    }

    /** How the join finds its matches. */
    public JoinMethod method() {
        return method;
    }

    @Override
    public Join copy(
            RelTraitSet traits,
            RexNode condition,
            RelNode left,
            RelNode right,
            JoinRelType type,
            boolean semiJoinDone) {
        return new PhysicalJoin(left, right, condition, type, method);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("method", method);
    }
}
