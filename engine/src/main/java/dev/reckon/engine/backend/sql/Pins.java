package dev.reckon.engine.backend.sql;

import com.google.common.collect.Sets;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Holds computed columns in their place. An engine moves a condition on {@code a / b} as far down as {@code a} and
 * {@code b} go, and so divides rows that the filters and joins in between would have dropped. None moves a condition on
 * a column that calls {@code RANDOM()}.
 */
final class Pins {
    private final Set<RexNode> pinned = Sets.newIdentityHashSet();
    private final Dialect dialect;

    Pins(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Takes note of a filter's or join's condition, before its inputs are written. */
    void against(RelNode operator, RexNode condition) {
        for (RexNode conjunct : Conjuncts.of(condition)) {
            descend(operator, Columns.of(conjunct), List.of());
            // What an engine knows of one side of an equality, it tests on the other.
            if (conjunct instanceof RexCall equality && equality.isA(SqlKind.EQUALS)) {
                equality.operands.forEach(side -> descend(operator, Columns.of(side), List.of()));
            }
        }
    }

    /** The SQL for an item of a projection. */
    String write(RexNode item, String sql) {
        return pinned.contains(item) ? "CASE WHEN " + dialect.volatileTruth() + " THEN " + sql + " END" : sql;
    }

    /** Follows a condition down as an engine would, with the items that can fail and have become part of it. */
    private void descend(RelNode node, ImmutableBitSet read, List<RexNode> failing) {
        if (read.isEmpty()) {
            return;
        }
        switch (node) {
            case Filter _, Join _, Correlate _ when !failing.isEmpty() -> pinned.addAll(failing);
            case Join _, Correlate _ -> {
                int leftWidth = Plans.width(node.getInput(0));
                if (read.length() <= leftWidth) {
                    descend(node.getInput(0), read, failing);
                } else if (read.nth(0) >= leftWidth && read.length() <= leftWidth + Plans.width(node.getInput(1))) {
                    descend(node.getInput(1), read.shift(-leftWidth), failing);
                }
            }
            case Project project -> {
                List<RexNode> items =
                        read.asList().stream().map(project.getProjects()::get).toList();
                if (items.stream().noneMatch(RexOver::containsOver)) {
                    descend(
                            project.getInput(),
                            Columns.of(items),
                            failing.isEmpty()
                                    ? items.stream().filter(Effects::canFail).toList()
                                    : failing);
                }
            }
            case Aggregate aggregate
            when read.length() <= aggregate.getGroupCount() ->
                descend(
                        aggregate.getInput(),
                        ImmutableBitSet.of(read.asList().stream()
                                .map(aggregate.getGroupSet()::nth)
                                .toList()),
                        failing);
            case Sort sort when sort.fetch == null && sort.offset == null -> descend(sort.getInput(), read, failing);
            case Filter _, SetOp _ -> node.getInputs().forEach(input -> descend(input, read, failing));
            default -> {}
        }
    }
}
