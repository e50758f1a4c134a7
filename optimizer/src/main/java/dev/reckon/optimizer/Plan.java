package dev.reckon.optimizer;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.optimizer.explain.Explanation;
import dev.reckon.optimizer.explain.PlanDescriber;
import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.planning.LargeStack;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Firing;
import java.time.Duration;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** An optimized query, and the account of how it came about. Like its {@code RelNode}s, it is for one thread. */
public final class Plan {
    private final RelNode rel;
    private final Planning planning;
    private final Facts facts;
    private final Estimator estimator;
    private final List<Firing> firings;
    private final Duration planningTime;

    Plan(
            RelNode rel,
            Planning planning,
            Facts facts,
            Estimator estimator,
            List<Firing> firings,
            Duration planningTime) {
        this.rel = rel;
        this.planning = planning;
        this.facts = facts;
        this.estimator = estimator;
        this.firings = firings;
        this.planningTime = planningTime;
    }

    /** What to run. It has the row type of the query that was given. */
    public RelNode rel() {
        return rel;
    }

    /** What is proven of the rows of the plan's nodes. */
    public Facts facts() {
        return facts;
    }

    /** The estimates that chose this plan, for any of its nodes. */
    public Estimator estimator() {
        return estimator;
    }

    /** The rule firings, in order. */
    public List<Firing> firings() {
        return firings;
    }

    /** The time from the {@code RelNode} to the plan. */
    public Duration planningTime() {
        return planningTime;
    }

    /** The plan with its estimates, written out. */
    public String explain(ExplainFormat format) {
        return LargeStack.callOn(rel, () -> explanation(ExplainOptions.PLAIN).format(format));
    }

    /** The plan with its estimates, to inspect or to write out. */
    public Explanation explanation(ExplainOptions options) {
        return new Explanation(
                LargeStack.callOn(
                        rel, () -> new PlanDescriber(planning.target(), facts, estimator, options).describe(rel)),
                planning.notes(),
                planningTime,
                firings,
                options.trace());
    }
}
