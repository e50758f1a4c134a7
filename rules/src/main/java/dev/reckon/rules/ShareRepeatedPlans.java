package dev.reckon.rules;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;

/**
 * Marks the largest sub-plans that occur more than once, such as a CTE's, to be computed once. It belongs before column
 * pruning, which makes copies differ. {@link InlineSharedPlans} takes the marks back where they do not pay.
 *
 * <pre>
 * Join(Aggregate(t), Aggregate(t))  =>  Join(Shared(1, Aggregate(t)), Shared(1, Aggregate(t)))
 * </pre>
 */
public final class ShareRepeatedPlans extends PlanRule {
    private final boolean joins;

    /** A rule that shares aggregates, windows, limits and set operations; and joins, if their conditions are already in place. */
    public ShareRepeatedPlans(boolean joins) {
        this.joins = joins;
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        Set<RelNode> candidates = new HashSet<>();
        List<RelDataType> types = new ArrayList<>();
        collect(plan, false, candidates, types);
        if (!haveTwoAlike(types)) {
            return plan;
        }
        Multiset<RelDigest> readers = HashMultiset.create();
        count(plan, candidates, readers);
        int lastShare = SharedPlan.readIn(plan).stream().reduce(0, Math::max);
        return share(plan, candidates, readers, new HashMap<>(), lastShare);
    }

    /** Collects the nodes that have a join, aggregate, window, limit or set operation on top, and says if this is one. */
    private boolean collect(RelNode node, boolean isJoinInput, Set<RelNode> candidates, List<RelDataType> types) {
        if (node instanceof SharedPlan) {
            return false;
        }
        boolean inputIsCostly = false;
        for (RelNode input : node.getInputs()) {
            inputIsCostly = collect(input, node instanceof Join, candidates, types);
        }
        // Part of a larger join is not shared: other tables may be better joined first.
        boolean costly = node instanceof Join
                ? joins && !isJoinInput
                : node instanceof Aggregate
                        || (node instanceof Sort sort && (sort.fetch != null || sort.offset != null))
                        || (node instanceof SetOp setOp && !setOp.all)
                        || (node instanceof Project project && (inputIsCostly || project.containsOver()))
                        || (node instanceof Filter && inputIsCostly);
        if (costly) {
            candidates.add(node);
            types.add(node.getRowType());
        }
        return costly;
    }

    /** A quick test that spares most plans from being hashed. */
    private static boolean haveTwoAlike(List<RelDataType> types) {
        return new HashSet<>(types).size() < types.size();
    }

    private static void count(RelNode node, Set<RelNode> candidates, Multiset<RelDigest> readers) {
        if (!candidates.contains(node) || readers.add(node.getRelDigest(), 1) == 0) {
            node.getInputs().forEach(input -> count(input, candidates, readers));
        }
    }

    private static RelNode share(
            RelNode node,
            Set<RelNode> candidates,
            Multiset<RelDigest> readers,
            Map<RelDigest, RelNode> shared,
            int lastShare) {
        if (node instanceof SharedPlan) {
            return node;
        }
        boolean repeated = candidates.contains(node) && readers.count(node.getRelDigest()) > 1 && standsAlone(node);
        if (repeated && shared.containsKey(node.getRelDigest())) {
            return shared.get(node.getRelDigest());
        }
        RelNode result = Plans.mapInputs(node, input -> share(input, candidates, readers, shared, lastShare));
        if (repeated) {
            result = new SharedPlan(result, lastShare + shared.size() + 1);
            shared.put(node.getRelDigest(), result);
        }
        return result;
    }

    /** Whether the plan reads no outer row, and its copies are not meant to differ, as those with RAND() are. */
    private static boolean standsAlone(RelNode plan) {
        return !PlanSearch.anyNode(
                        plan,
                        node -> node instanceof Sample
                                || node instanceof TableFunctionScan
                                || (node instanceof TableScan scan && Plans.isWorkingTable(scan)))
                && !PlanSearch.anyExpression(
                        plan,
                        part -> part instanceof RexCorrelVariable
                                || (part instanceof RexCall call && !call.op.isDeterministic()));
    }
}
