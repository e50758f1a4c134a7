package dev.reckon.engine.measure;

import dev.reckon.optimizer.probe.RowCounter;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.sketch.Handover;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Window;

/**
 * The rows that each operator of a plan gives when it runs to its end. Each is counted by a query of its own, so the
 * counts are the same on every engine, whatever it skips at run time under a limit or a join's filter.
 */
final class ActualRows {
    /** Under a limit, an operator may have far more rows than the query would ever read. */
    static final SessionProperty<Long> OPERATOR_TIMEOUT_MS = SessionProperty.integer(
            "explain_analyze_timeout_ms",
            60_000,
            1,
            Integer.MAX_VALUE,
            "How long EXPLAIN ANALYZE may take to count the rows of one operator.");

    private final RowCounter counter;
    private final Duration timeout;
    private final Set<RelNode> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<RelNode, Long> counts = new IdentityHashMap<>();

    private ActualRows(RowCounter counter, Duration timeout) {
        this.counter = counter;
        this.timeout = timeout;
    }

    /**
     * The rows by operator. Left out are those that fail or run late by themselves, and those that run once for each
     * row of an outer query or each round of a recursion.
     */
    static Map<RelNode, Long> of(RelNode plan, long resultRows, RowCounter counter, Session session) {
        ActualRows actual = new ActualRows(counter, Duration.ofMillis(session.get(OPERATOR_TIMEOUT_MS)));
        RelNode top = plan;
        while (keepsRowCount(top)) {
            top = top.getInput(0);
        }
        actual.counts.put(top, resultRows);
        actual.measure(plan);
        return Collections.unmodifiableMap(actual.counts);
    }

    private void measure(RelNode rel) {
        if (!visited.add(rel)) {
            return;
        }
        rel.getInputs().forEach(this::measure);
        if (keepsRowCount(rel)) {
            Long input = counts.get(rel.getInput(0));
            if (input != null) {
                counts.put(rel, input);
            }
        } else if (!counts.containsKey(rel)
                && RelOptUtil.getVariablesUsed(rel).isEmpty()
                && !Handover.isInRecursion(rel)) {
            OptionalLong count = counter.count(List.of(rel), timeout).getFirst();
            count.ifPresent(rows -> counts.put(rel, rows));
        }
    }

    private static boolean keepsRowCount(RelNode rel) {
        return rel instanceof Project
                || rel instanceof Window
                || rel instanceof Exchange
                || (rel instanceof Sort sort && sort.fetch == null && sort.offset == null);
    }
}
