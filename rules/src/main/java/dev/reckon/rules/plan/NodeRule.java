package dev.reckon.rules.plan;

import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;

/**
 * A Calcite rule written as a function from a plan to a plan. It sees plain nodes all the way down, in any planner.
 *
 * @param <N> the kind of node at the top of what it rewrites
 */
public abstract class NodeRule<N extends RelNode> extends RelOptRule {
    private final Class<N> kind;

    /** A rule named after its class. */
    @SuppressWarnings("deprecation") // The alternative is a RelRule.Config with no options.
    protected NodeRule(Class<N> kind) {
        super(operand(kind, any()));
        this.kind = kind;
    }

    /** A plan with the same rows and column types, or the very same node if there is nothing to do. */
    protected abstract RelNode rewrite(N node);

    /** Rewrites a node that the rule's operand matches, outside any planner. */
    public final RelNode apply(RelNode node) {
        return rewrite(kind.cast(node));
    }

    @Override
    public final void onMatch(RelOptRuleCall call) {
        RelNode node = call.rel(0);
        if (!node.getInputs().isEmpty() && node.getInput(0) instanceof HepRelVertex) {
            node = withoutVertices(node, new HashMap<>());
        }
        RelNode result = apply(node);
        if (result != node) {
            call.transformTo(result, (original, rewritten) -> rewritten);
        }
    }

    private static RelNode withoutVertices(RelNode node, Map<RelNode, RelNode> done) {
        RelNode plain = done.get(node);
        if (plain == null) {
            plain = Plans.mapInputs(node.stripped(), input -> withoutVertices(input, done));
            done.put(node, plain);
        }
        return plain;
    }
}
