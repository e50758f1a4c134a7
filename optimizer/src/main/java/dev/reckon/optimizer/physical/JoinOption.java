package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.JoinMethod;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/**
 * One way to run a join.
 *
 * @param left what the left input needs first
 * @param right what the right input needs first
 * @param mergeOrder the keys that a merge join steps through; its other keys are tested on each pair of rows
 * @param cost the cost of the join and of both preparations, but not of the inputs
 * @param heldBytes the most that one worker holds at once
 * @param output the properties of the joined rows
 */
public record JoinOption(
        JoinMethod method,
        JoinDistribution distribution,
        Preparation left,
        Preparation right,
        List<OrderedKey> mergeOrder,
        double cost,
        double heldBytes,
        PhysicalProperties output) {

    /** A join key, with the direction and NULL order that a merge join reads it in. */
    public record OrderedKey(JoinKey key, RelFieldCollation order) {}

    /** The cost of the whole plan. A lookup join never runs its right input. */
    public double totalCost(double leftCost, double rightCost) {
        return cost + leftCost + (method == JoinMethod.LOOKUP ? 0 : rightCost);
    }
}
