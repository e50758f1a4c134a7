package dev.reckon.rules;

import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.SharedPlan;
import org.apache.calcite.rel.RelNode;

/**
 * Drops the columns and aggregate calls that nothing reads, in one pass. Narrowing projections go below joins, sorts and
 * unions, but never between two joins or between a scan and its filter.
 *
 * <pre>
 * Project(a.x, Join(a, b, a.k = b.k))  =>  Project(a.x, Join(Project(k, x, a), Project(k, b), a.k = b.k))
 * </pre>
 */
public final class PruneColumns extends PlanRule {
    @Override
    protected RelNode rewrite(RelNode plan) {
        ColumnPruner pruner = new ColumnPruner();
        RelNode pruned = pruner.whole(plan);
        if (!pruner.metSharedPlans()) {
            return pruned;
        }
        // The readers of a shared sub-plan must agree on its columns, and only now are all their needs known.
        pruner.keepWhole(SharedPlan.readInSubqueries(plan));
        return pruner.whole(plan);
    }
}
