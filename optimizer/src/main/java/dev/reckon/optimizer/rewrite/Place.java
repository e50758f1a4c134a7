package dev.reckon.optimizer.rewrite;

import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A plan with a hole where one node goes. */
sealed interface Place {
    /** The hole is the whole plan. */
    record Root() implements Place {}

    /**
     * The hole is an input of a parent.
     *
     * @param rewritten the parent's inputs as rewritten from the left; only those before {@code index} count
     */
    record Input(Place above, RelNode parent, List<RelNode> rewritten, int index) implements Place {}

    /** The whole plan with a node in the hole. */
    default RelNode planWith(RelNode node) {
        RelNode plan = node;
        for (Place place = this; place instanceof Input input; place = input.above) {
            List<RelNode> inputs = new ArrayList<>(input.parent.getInputs());
            for (int i = 0; i < input.index; i++) {
                inputs.set(i, input.rewritten.get(i));
            }
            inputs.set(input.index, plan);
            plan = Plans.withInputs(input.parent, inputs);
        }
        return plan;
    }
}
