package dev.reckon.optimizer.explain;

import com.google.common.base.Ascii;
import dev.reckon.optimizer.estimate.RowEstimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes an explanation as an indented tree. */
final class TextFormat {
    private static final double LARGEST_IN_FULL = 1e12;
    private static final MathContext COST_DIGITS = new MathContext(3);

    private final StringBuilder text = new StringBuilder();
    private final @Nullable PlanNode worst;

    private TextFormat(@Nullable PlanNode worst) {
        this.worst = worst;
    }

    static String write(Explanation explanation) {
        TextFormat format = new TextFormat(explanation.worstEstimate().orElse(null));
        format.writeNode(explanation.root(), "", "");
        explanation
                .notes()
                .forEach(note -> format.text.append("Note: ").append(note).append('\n'));
        if (explanation.trace()) {
            format.writeTrace(Trace.of(explanation.firings()));
        }
        return format.text.toString();
    }

    private void writeTrace(Trace trace) {
        for (Trace.Step step : trace.steps()) {
            text.append("\n%s: %s, %s\n".formatted(step.phase(), step.rule(), millis(step.time())));
            step.diff().forEach(line -> text.append(line).append('\n'));
        }
        text.append(trace.steps().isEmpty() ? "\nNo rule fired.\n" : "\nTime by rule:\n");
        for (Trace.RuleTime rule : trace.timeByRule()) {
            text.append("%12s  %s, fired %s\n"
                    .formatted(
                            millis(rule.time()),
                            rule.rule(),
                            rule.firings() == 1 ? "once" : rule.firings() + " times"));
        }
    }

    private static String millis(Duration time) {
        return String.format(Locale.ROOT, "%.2f ms", time.toNanos() / 1e6);
    }

    private void writeNode(PlanNode node, String firstIndent, String indent) {
        text.append(firstIndent).append(node.operator());
        if (!node.summary().isEmpty()) {
            text.append(' ').append(node.summary());
        }
        text.append("  ").append(figures(node)).append('\n');

        List<PlanNode> inputs = node.inputs();
        String beside = indent + (inputs.isEmpty() ? "   " : "│  ");
        node.details()
                .forEach((label, detail) -> text.append(beside)
                        .append(label)
                        .append(": ")
                        .append(detail)
                        .append('\n'));
        for (PlanNode.Column column : node.columns()) {
            text.append(beside).append("· ").append(column.name());
            if (!column.facts().isEmpty()) {
                text.append("  facts: ").append(column.facts());
            }
            text.append("  estimates: ").append(column.estimates()).append('\n');
        }
        for (int i = 0; i < inputs.size(); i++) {
            boolean last = i == inputs.size() - 1;
            writeNode(inputs.get(i), indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
        }
    }

    private String figures(PlanNode node) {
        RowEstimate estimate = node.estimate();
        StringBuilder figures = new StringBuilder("[rows ").append(count(estimate.rows()));
        if (estimate.source() != RowEstimate.Source.FORMULA) {
            figures.append(" by ").append(Ascii.toLowerCase(estimate.source().name()));
        }
        Long actual = node.actualRows();
        if (actual != null) {
            figures.append(", actual ").append(count(actual.doubleValue()));
        }
        figures.append(", cost ").append(cost(node.cost())).append(']');
        if (node == worst) {
            figures.append(String.format(Locale.ROOT, "  <- worst estimate, off by %.1fx", node.qError()));
        }
        return figures.toString();
    }

    private static String count(double rows) {
        return String.format(Locale.ROOT, rows < LARGEST_IN_FULL ? "%,.0f" : "%.1e", rows);
    }

    private static String cost(double cost) {
        return cost >= 100
                ? count(cost)
                : BigDecimal.valueOf(Math.round(cost * 100), 2)
                        .round(COST_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
