package dev.reckon.rules;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps a shared sub-plan from computing rows that all of its readers discard. Each column that every reader tests gets
 * the OR of those tests, which {@link PushDownPredicates} can then move on.
 *
 * <pre>
 * Filter(y = 1, Shared(x)), Filter(y = 2, Shared(x))  =>  the same, with Shared(Filter(y = 1 OR y = 2, x))
 * </pre>
 */
public final class FilterSharedPlans extends PlanRule {
    @Override
    protected RelNode rewrite(RelNode plan) {
        ListMultimap<Integer, List<RexNode>> readers =
                MultimapBuilder.hashKeys().arrayListValues().build();
        collect(plan, List.of(), readers);
        if (readers.isEmpty()) {
            return plan;
        }
        SharedPlan.readInSubqueries(plan).forEach(share -> readers.put(share, List.of()));
        return filter(plan, readers);
    }

    /** Collects, by share, the conjuncts of the filter directly above each reader. */
    private static void collect(RelNode node, List<RexNode> above, ListMultimap<Integer, List<RexNode>> readers) {
        if (node instanceof SharedPlan shared) {
            readers.put(shared.share(), above);
        }
        List<RexNode> conjuncts = node instanceof Filter filter ? Conjuncts.of(filter.getCondition()) : List.of();
        node.getInputs().forEach(input -> collect(input, conjuncts, readers));
    }

    private static RelNode filter(RelNode original, ListMultimap<Integer, List<RexNode>> readers) {
        RelNode node = Plans.mapInputs(original, input -> filter(input, readers));
        if (!(node instanceof SharedPlan shared)) {
            return node;
        }
        RexBuilder builder = shared.getCluster().getRexBuilder();
        List<RexNode> wanted = new ArrayList<>();
        for (int column = 0; column < Plans.width(shared); column++) {
            Set<RexNode> tests = new LinkedHashSet<>();
            for (List<RexNode> conjuncts : readers.get(shared.share())) {
                tests.add(Conjuncts.and(builder, testsOf(column, conjuncts)));
            }
            if (tests.stream().noneMatch(RexLiteral.class::isInstance)) {
                wanted.addAll(Conjuncts.of(Conjuncts.or(builder, tests)));
            }
        }
        if (shared.getInput() instanceof Filter present) {
            wanted.removeAll(Conjuncts.of(present.getCondition()));
        }
        return Plans.withInputs(shared, List.of(Plans.filter(shared.getInput(), wanted)));
    }

    private static List<RexNode> testsOf(int column, List<RexNode> conjuncts) {
        return conjuncts.stream()
                .filter(conjunct -> Columns.of(conjunct).equals(ImmutableBitSet.of(column)))
                .filter(conjunct -> Effects.isMovable(conjunct) && !Effects.canFail(conjunct))
                .filter(conjunct -> !Expressions.any(conjunct, RexCorrelVariable.class::isInstance))
                .toList();
    }
}
