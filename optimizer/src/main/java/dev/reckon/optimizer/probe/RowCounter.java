package dev.reckon.optimizer.probe;

import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.rel.RelNode;

/** Runs probes on the engine that holds the data. */
@FunctionalInterface
public interface RowCounter {
    /**
     * Counts the rows of some plans, all at once. It returns by the deadline, having stopped those that still run.
     *
     * @return a count for each plan in order, or nothing for one that failed or ran late
     */
    List<OptionalLong> count(List<RelNode> plans, Duration deadline);
}
