package dev.reckon.rules.plan;

import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/** A rule that rewrites a whole plan in one pass. It matches the root alone, in Reckon's engine or a {@code HepPlanner}. */
public abstract class PlanRule extends NodeRule<RelNode> {
    /** A rule named after its class. */
    protected PlanRule() {
        super(RelNode.class);
    }

    @Override
    public final boolean matches(RelOptRuleCall call) {
        RelNode root = call.getPlanner().getRoot();
        return root != null && root.stripped() == call.rel(0);
    }

    /** As {@link NodeRule#rewrite}; and the result, given back, must be returned as it is. */
    @Override
    protected abstract RelNode rewrite(RelNode plan);
}
