package dev.reckon.testing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.assertj.core.api.AbstractAssert;

/** AssertJ assertions on the shape of a plan. A failure shows the first mismatch, the plan, and the plan's pattern. */
public final class PlanAssert extends AbstractAssert<PlanAssert, RelNode> {
    private final Supplier<String> shown;

    private PlanAssert(RelNode plan, Supplier<String> shown) {
        super(plan, PlanAssert.class);
        this.shown = shown;
    }

    /** Assertions on one of Reckon's plans. */
    public static PlanAssert assertThat(Plan plan) {
        return new PlanAssert(plan.rel(), () -> plan.explain(ExplainFormat.TEXT));
    }

    /** Assertions on any Calcite plan. */
    public static PlanAssert assertThat(RelNode plan) {
        return new PlanAssert(plan, () -> RelOptUtil.toString(plan));
    }

    /** The whole plan has this shape. */
    @CanIgnoreReturnValue
    public PlanAssert hasShape(PlanPattern pattern) {
        pattern.mismatch(PlanPattern.of(actual))
                .ifPresent(mismatch -> fail("The plan has another shape:\n  " + mismatch));
        return this;
    }

    /** Some part of the plan has this shape. */
    @CanIgnoreReturnValue
    public PlanAssert contains(PlanPattern pattern) {
        if (!pattern.occursIn(PlanPattern.of(actual))) {
            fail("No part of the plan is " + pattern);
        }
        return this;
    }

    /** No part of the plan has this shape. */
    @CanIgnoreReturnValue
    public PlanAssert doesNotContain(PlanPattern pattern) {
        if (pattern.occursIn(PlanPattern.of(actual))) {
            fail("A part of the plan is " + pattern);
        }
        return this;
    }

    private void fail(String problem) {
        failWithMessage("%s%n%n%s%nAs a pattern: %s", problem, shown.get(), PlanPattern.of(actual));
    }
}
