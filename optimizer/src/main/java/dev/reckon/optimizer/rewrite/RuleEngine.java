package dev.reckon.optimizer.rewrite;

import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * Runs phases of Calcite rules for one query, and records what fired. The same plan and session always give the same
 * result: the budget counts firings, not time.
 */
public final class RuleEngine {
    /** The most firings in one phase. */
    public static final SessionProperty<Long> BUDGET = SessionProperty.integer(
            "max_rule_firings",
            10_000,
            0,
            Long.MAX_VALUE,
            "The most rewrites in one phase of rules; planning then goes on with the plan so far.");

    private final Planning planning;
    private final List<Firing> firings = new ArrayList<>();

    /** An engine for one query. */
    public RuleEngine(Planning planning) {
        this.planning = planning;
    }

    /** Rewrites a plan until no rule of the phase changes it. The result has the plan's column names and types. */
    public RelNode run(Phase phase, RelNode plan) {
        RelNode result = new FixedPoint(phase, planning, firings).reach(plan);
        return result == plan || result.getRowType().equals(plan.getRowType())
                ? result
                : Plans.projectAs(result, Plans.columns(result), plan.getRowType());
    }

    /** Every firing so far, in order. */
    public List<Firing> firings() {
        return List.copyOf(firings);
    }
}
