package dev.reckon.optimizer.explain;

import java.util.Map;
import org.apache.calcite.rel.RelNode;

/**
 * What an explanation holds besides the plan.
 *
 * @param verbose each column's facts and estimates, and why a choice was not made
 * @param trace the rule firings
 * @param actualRows the rows that nodes of the plan gave when it ran
 */
public record ExplainOptions(boolean verbose, boolean trace, Map<RelNode, Long> actualRows) {
    /** The plan alone. */
    public static final ExplainOptions PLAIN = new ExplainOptions(false, false, Map.of());

    /** These options, with or without the details of columns and choices. */
    public ExplainOptions withVerbose(boolean on) {
        return new ExplainOptions(on, trace, actualRows);
    }

    /** These options, with or without the rule firings. */
    public ExplainOptions withTrace(boolean on) {
        return new ExplainOptions(verbose, on, actualRows);
    }

    /** These options, with measured rows beside the estimates. */
    public ExplainOptions withActualRows(Map<RelNode, Long> measured) {
        return new ExplainOptions(verbose, trace, measured);
    }
}
