package dev.reckon.optimizer.rewrite;

import dev.reckon.optimizer.planning.Planning;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * One run of one phase. A node is settled once its inputs are, and no rule changes it. Settled nodes are remembered, so
 * after a firing only the nodes that it made are looked at.
 */
final class FixedPoint {
    /** Rules that keep firing on their own output's inputs grow the plan, and the stack, without end. */
    private static final int MAX_NESTED_FIRINGS = 1_200;

    private final String phase;
    private final List<RelOptRule> rules;
    private final boolean rootOnly;
    private final Planning planning;
    private final List<Firing> firings;
    private final Map<RelNode, RelNode> settled = new HashMap<>();
    private long firingsLeft;
    private boolean stopped;
    private @Nullable RelOptPlanner idlePlanner;

    FixedPoint(Phase phase, Planning planning, List<Firing> firings) {
        this.phase = phase.name();
        this.rules = phase.rulesFor(planning);
        this.rootOnly = rules.stream().allMatch(PlanRule.class::isInstance);
        this.planning = planning;
        this.firings = firings;
        this.firingsLeft = planning.get(RuleEngine.BUDGET);
    }

    RelNode reach(RelNode plan) {
        return settle(plan, new Place.Root(), 0);
    }

    private RelNode settle(RelNode original, Place place, int nesting) {
        RelNode known = settled.get(original);
        if (known != null) {
            return known;
        }
        RelNode node = settleInputs(original, place, nesting);
        Map<RelDigest, Integer> forms = null;
        int fired = 0;
        for (int turn = 0, idle = 0; idle < rules.size() && !stopped; turn = (turn + 1) % rules.size()) {
            RelOptRule rule = rules.get(turn);
            RelNode result = fire(rule, node, place, nesting);
            if (result == node) {
                idle++;
                continue;
            }
            // A result may hold the node that it replaces, which must not be rewritten again inside it.
            settled.put(node, node);
            node = settleInputs(result, place, nesting + 1);
            idle = rule instanceof PlanRule && node == result ? 1 : 0;
            // Hashing a plan is dear, so wait until some rule has fired here twice.
            if (++fired > rules.size()) {
                forms = forms == null ? new HashMap<>() : forms;
                Integer seenAt = forms.put(node.getRelDigest(), firings.size());
                if (seenAt != null) {
                    noteCycle(firings.subList(seenAt, firings.size()));
                    break;
                }
            }
        }
        settled.put(original, node);
        settled.put(node, node);
        return node;
    }

    private RelNode settleInputs(RelNode node, Place place, int nesting) {
        if (rootOnly || stopped) {
            return node;
        }
        List<RelNode> inputs = new ArrayList<>(node.getInputs());
        for (int i = 0; i < inputs.size(); i++) {
            inputs.set(i, settle(inputs.get(i), new Place.Input(place, node, inputs, i), nesting));
        }
        return Plans.withInputs(node, inputs);
    }

    private RelNode fire(RelOptRule rule, RelNode node, Place place, int nesting) {
        if (rule instanceof PlanRule
                ? place instanceof Place.Input
                : !rule.getOperand().matches(node)) {
            return node;
        }
        planning.checkCancelled();
        long start = System.nanoTime();
        RelNode result =
                rule instanceof NodeRule<?> ours ? ours.apply(node) : RuleCall.apply(planner(node), rule, node);
        if (result == node) {
            return node;
        }
        if (firingsLeft-- == 0 || nesting == MAX_NESTED_FIRINGS) {
            stopped = true;
            planning.note("Phase '%s' ran out of its work budget (%s) at rule %s; the plan so far was kept."
                    .formatted(phase, RuleEngine.BUDGET, rule));
            return node;
        }
        assert RelOptUtil.areRowTypesEqual(node.getRowType(), result.getRowType(), false)
                : "Rule %s changed the row type from %s to %s"
                        .formatted(
                                rule,
                                node.getRowType().getFullTypeString(),
                                result.getRowType().getFullTypeString());
        firings.add(new Firing(phase, rule.toString(), System.nanoTime() - start, place, node, result));
        return result;
    }

    /** Calcite's rules ask their planner for its executor and tell it to prune, which must not reach the query's own. */
    private RelOptPlanner planner(RelNode node) {
        if (idlePlanner == null) {
            RelOptPlanner own = node.getCluster().getPlanner();
            idlePlanner = new HepPlanner(HepProgram.builder().build(), own.getContext());
            idlePlanner.setExecutor(own.getExecutor());
        }
        return idlePlanner;
    }

    private void noteCycle(List<Firing> cycle) {
        String names = cycle.stream().map(Firing::rule).distinct().sorted().collect(Collectors.joining(", "));
        planning.note(
                "In phase '%s', these rules undo each other's work and were stopped: %s.".formatted(phase, names));
    }
}
