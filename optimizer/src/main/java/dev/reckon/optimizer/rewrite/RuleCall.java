package dev.reckon.optimizer.rewrite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelHintsPropagator;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.plan.RelOptRuleOperandChildPolicy;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One try of a Calcite rule on a plain tree of nodes. Operands match as they do in a {@code HepPlanner}. */
final class RuleCall extends RelOptRuleCall {
    private @Nullable RelNode result;

    private RuleCall(RelOptPlanner planner, RelOptRule rule, List<RelNode> bound, Map<RelNode, List<RelNode>> inputs) {
        super(planner, rule.getOperand(), bound.toArray(new RelNode[0]), inputs);
    }

    /** The first plan that the rule offers in place of the node, or the node itself. */
    static RelNode apply(RelOptPlanner planner, RelOptRule rule, RelNode node) {
        List<RelNode> bound = new ArrayList<>();
        Map<RelNode, List<RelNode>> unorderedInputs = new HashMap<>();
        if (!bind(rule.getOperand(), node, bound, unorderedInputs)) {
            return node;
        }
        RuleCall call = new RuleCall(planner, rule, bound, unorderedInputs);
        if (!call.isRuleExcluded() && rule.matches(call)) {
            rule.onMatch(call);
        }
        return call.result == null || call.result.deepEquals(node) ? node : call.result;
    }

    @Override
    public void transformTo(RelNode plan, Map<RelNode, RelNode> equivalents, RelHintsPropagator hints) {
        if (result == null) {
            result = hints.propagate(rels[0], plan);
        }
    }

    private static boolean bind(
            RelOptRuleOperand operand, RelNode node, List<RelNode> bound, Map<RelNode, List<RelNode>> unorderedInputs) {
        if (!operand.matches(node)) {
            return false;
        }
        bound.add(node);
        List<RelOptRuleOperand> operands = operand.getChildOperands();
        List<RelNode> inputs = node.getInputs();
        if (operand.childPolicy == RelOptRuleOperandChildPolicy.UNORDERED) {
            unorderedInputs.put(node, inputs);
            int size = bound.size();
            for (RelNode input : inputs) {
                if (bind(operands.getFirst(), input, bound, unorderedInputs)) {
                    return true;
                }
                bound.subList(size, bound.size()).clear();
            }
            return false;
        }
        for (int i = 0; i < operands.size(); i++) {
            if (i >= inputs.size() || !bind(operands.get(i), inputs.get(i), bound, unorderedInputs)) {
                return false;
            }
        }
        return true;
    }
}
