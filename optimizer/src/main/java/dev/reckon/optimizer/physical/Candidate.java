package dev.reckon.optimizer.physical;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/**
 * One physical plan for a node.
 *
 * @param cost of the whole plan, less what all of the node's candidates have in common
 * @param plan makes the plan, which only happens to a winner
 */
record Candidate(PhysicalProperties properties, double cost, Supplier<RelNode> plan) {
    Candidate {
        plan = Suppliers.memoize(plan::get);
    }

    RelNode build() {
        return plan.get();
    }
}
