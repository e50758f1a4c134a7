package dev.reckon.rules.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rex.RexSubQuery;

/**
 * One reader of a sub-plan that is computed once. It returns its input's rows, in no order. Within a plan, the inputs of
 * all readers with one {@link #share} give the same rows, so an engine may run any one of them for all. A rewrite must
 * therefore change nothing below it on account of what is above it.
 */
public final class SharedPlan extends SingleRel {
    private final int share;

    /** A reader of the sub-plan with this number. */
    public SharedPlan(RelNode input, int share) {
        super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
        this.share = share;
    }

    /** The numbers of the sub-plans that a plan's subqueries read. Rules do not go there, so these must keep their rows. */
    public static Set<Integer> readInSubqueries(RelNode plan) {
        Set<Integer> shares = new HashSet<>();
        PlanSearch.anyExpression(plan, part -> {
            if (part instanceof RexSubQuery subquery) {
                shares.addAll(readIn(subquery.rel));
            }
            return false;
        });
        return shares;
    }

    /** The numbers of all the sub-plans that a plan reads. */
    public static Set<Integer> readIn(RelNode plan) {
        Set<Integer> shares = new HashSet<>();
        PlanSearch.anyNode(plan, node -> {
            if (node instanceof SharedPlan reader) {
                shares.add(reader.share);
            }
            return false;
        });
        return shares;
    }

    /** The number that the sub-plan's readers have in common. */
    public int share() {
        return share;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new SharedPlan(sole(inputs), share);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("share", share);
    }
}
