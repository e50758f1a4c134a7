package dev.reckon.optimizer.probe;

import dev.reckon.optimizer.history.Signature;
import org.apache.calcite.rel.RelNode;

/**
 * A question about the rows of a sub-plan, answered by counting a sample of them.
 *
 * @param subject the sub-plan
 * @param sample the plan to count
 * @param rate the chance that a row of the sub-plan is in the sample
 */
record Probe(Signature subject, RelNode sample, double rate) {
    /** The sub-plan's rows. A sample with no rows counts as half of one. */
    double rows(long count) {
        return (count == 0 && rate < 1 ? 0.5 : count) / rate;
    }
}
