package dev.reckon.optimizer.explain;

import dev.reckon.optimizer.rewrite.Firing;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Everything that EXPLAIN says of one plan.
 *
 * @param root the top operator
 * @param notes what limited or shaped the plan
 * @param planningTime the time from the {@code RelNode} to the plan
 * @param firings the rule firings, in order
 * @param trace whether to show the firings
 */
public record Explanation(
        PlanNode root, List<String> notes, Duration planningTime, List<Firing> firings, boolean trace) {
    private static final double NOTABLE_Q_ERROR = 1.05;

    /** The explanation written out. Only JSON, HTML and a trace hold times, so plain text is the same on every run. */
    public String format(ExplainFormat format) {
        return switch (format) {
            case TEXT -> TextFormat.write(this);
            case JSON -> JsonFormat.write(this);
            case HTML -> HtmlFormat.write(this);
        };
    }

    /** The operator whose estimate was furthest from its actual rows; among equals, the one where the miss began. */
    public Optional<PlanNode> worstEstimate() {
        return root.all().toList().reversed().stream()
                .filter(node -> node.qError() > NOTABLE_Q_ERROR)
                .max(Comparator.comparingDouble(PlanNode::qError));
    }
}
