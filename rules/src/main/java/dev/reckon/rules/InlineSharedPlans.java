package dev.reckon.rules;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import dev.reckon.rules.plan.SharedPlan;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.calcite.rel.RelNode;

/**
 * Gives each reader of a shared sub-plan its own copy again, where storing the rows does not pay. One whose
 * copies could differ, as under a LIMIT with ties, stays shared: the readers of a WITH query must see the same rows.
 *
 * <pre>
 * Join(Shared(1, x), Shared(1, x))  =>  Join(x, x)
 * </pre>
 */
public final class InlineSharedPlans extends PlanRule {
    private final BiPredicate<RelNode, Integer> sharingPays;

    /** A rule that asks, of each sub-plan and its number of readers, whether it should stay shared. */
    public InlineSharedPlans(BiPredicate<RelNode, Integer> sharingPays) {
        this.sharingPays = sharingPays;
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        Map<Integer, RelNode> subPlans = new HashMap<>();
        Multiset<Integer> readers = HashMultiset.create();
        count(plan, subPlans, readers);
        if (subPlans.isEmpty()) {
            return plan;
        }
        subPlans.keySet().removeAll(SharedPlan.readInSubqueries(plan));
        subPlans.entrySet().removeIf(entry -> {
            int count = readers.count(entry.getKey());
            return count > 1 && (sharingPays.test(entry.getValue(), count) || !Proofs.isRepeatable(entry.getValue()));
        });
        return subPlans.isEmpty() ? plan : inline(plan, subPlans.keySet());
    }

    private static void count(RelNode node, Map<Integer, RelNode> subPlans, Multiset<Integer> readers) {
        if (node instanceof SharedPlan shared) {
            readers.add(shared.share());
            if (subPlans.putIfAbsent(shared.share(), shared.getInput()) != null) {
                return;
            }
        }
        node.getInputs().forEach(input -> count(input, subPlans, readers));
    }

    private static RelNode inline(RelNode node, Set<Integer> shares) {
        return node instanceof SharedPlan shared && shares.contains(shared.share())
                ? inline(shared.getInput(), shares)
                : Plans.mapInputs(node, input -> inline(input, shares));
    }
}
