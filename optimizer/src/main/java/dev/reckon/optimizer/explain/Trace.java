package dev.reckon.optimizer.explain;

import dev.reckon.optimizer.rewrite.Firing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.text.diff.CommandVisitor;
import org.apache.commons.text.diff.StringsComparator;

/** The rule firings of one plan, as the changes that they made. */
record Trace(List<Step> steps, List<RuleTime> timeByRule) {
    /**
     * One firing.
     *
     * @param diff the whole plan, one operator a line, each starting with '+', '-' or a space
     */
    record Step(String phase, String rule, Duration time, List<String> diff) {}

    record RuleTime(String rule, int firings, Duration time) {}

    private record Line(int depth, String text) {
        String marked(char mark) {
            return mark + " " + "  ".repeat(depth) + text;
        }
    }

    static Trace of(List<Firing> firings) {
        List<Step> steps = new ArrayList<>();
        Map<String, RuleTime> times = new LinkedHashMap<>();
        for (Firing firing : firings) {
            steps.add(new Step(
                    firing.phase(),
                    firing.rule(),
                    firing.time(),
                    diff(outline(firing.before()), outline(firing.after()))));
            times.merge(
                    firing.rule(),
                    new RuleTime(firing.rule(), 1, firing.time()),
                    (sum, more) -> new RuleTime(sum.rule, sum.firings + 1, sum.time.plus(more.time)));
        }
        return new Trace(
                steps,
                times.values().stream()
                        .sorted(Comparator.comparing(RuleTime::time).reversed())
                        .toList());
    }

    private static List<Line> outline(RelNode plan) {
        List<Line> lines = new ArrayList<>();
        addLines(plan, 0, new ColumnNames(plan), lines);
        return lines;
    }

    private static void addLines(RelNode rel, int depth, ColumnNames names, List<Line> lines) {
        OperatorText text = OperatorText.of(rel, names, false);
        lines.add(new Line(depth, (text.operator() + " " + text.summary()).strip()));
        for (RelNode input : rel.getInputs()) {
            addLines(input, depth + 1, names, lines);
        }
    }

    /** An operator that only moved up or down has not changed, so depth is left out of the comparison. */
    private static List<String> diff(List<Line> before, List<Line> after) {
        Map<String, Character> symbols = new HashMap<>();
        List<String> diff = new ArrayList<>();
        Iterator<Line> old = before.iterator();
        Iterator<Line> current = after.iterator();
        new StringsComparator(spell(before, symbols), spell(after, symbols))
                .getScript()
                .visit(new CommandVisitor<>() {
                    @Override
                    public void visitKeepCommand(Character line) {
                        old.next();
                        diff.add(current.next().marked(' '));
                    }

                    @Override
                    public void visitDeleteCommand(Character line) {
                        diff.add(old.next().marked('-'));
                    }

                    @Override
                    public void visitInsertCommand(Character line) {
                        diff.add(current.next().marked('+'));
                    }
                });
        return diff;
    }

    /** One character for each distinct line, as the library compares strings. */
    private static String spell(List<Line> lines, Map<String, Character> symbols) {
        StringBuilder spelled = new StringBuilder();
        lines.forEach(line -> spelled.append(symbols.computeIfAbsent(line.text(), _ -> (char) symbols.size())));
        return spelled.toString();
    }
}
