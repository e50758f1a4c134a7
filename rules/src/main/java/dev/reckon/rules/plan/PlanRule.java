package dev.reckon.rules.plan;

import org.apache.calcite.rel.RelNode;

/**
 * A rule that rewrites a whole plan in one pass. Reckon's engine tries it at the root alone. A {@code HepPlanner} tries
 * it at every node, which gives the same plan more slowly; the match order {@code TOP_DOWN} suits it best.
 */
public abstract class PlanRule extends NodeRule<RelNode> {
    /** A rule named after its class. */
    protected PlanRule() {
        super(RelNode.class);
    }

    /** As {@link NodeRule#rewrite}; and the result, given back, must be returned as it is. */
    @Override
    protected abstract RelNode rewrite(RelNode plan);
}
