package dev.reckon.optimizer.costed;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Phase;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.rewrite.StandardPhases;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
import dev.reckon.rules.ConvertJoinToSemiJoin;
import dev.reckon.rules.ConvertRowNumberToMaxBy;
import dev.reckon.rules.InlineSharedPlans;
import dev.reckon.rules.ReduceBySemiJoin;
import dev.reckon.rules.function.ByKeyFunction;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The step between facts and join ordering: rewrites that are made only where the estimates favour them. */
public final class CostedRewrites {
    /** Whether a join that only tests existence may become a semi join. */
    public static final SessionProperty<Boolean> SEMI_JOINS = SessionProperty.flag(
            "convert_join_to_semi_join",
            true,
            "Make a join that only tests existence a semi join, where that costs less.");

    /** Whether a selective side may filter an aggregate's or a subquery's input. */
    public static final SessionProperty<Boolean> REDUCTION = SessionProperty.flag(
            "reduce_by_semi_join",
            true,
            "Filter a large aggregate or subquery by the keys that it is joined with, where that costs less.");

    /** Whether {@code ROW_NUMBER() = 1} may become an aggregate. */
    public static final SessionProperty<Boolean> FIRST_ROWS = SessionProperty.flag(
            "convert_row_number_to_max_by",
            true,
            "Find the first row of each group with max_by, where that costs less.");

    /** The switches of this step. */
    public static final List<SessionProperty<?>> PROPERTIES = List.of(SEMI_JOINS, REDUCTION, FIRST_ROWS);

    private CostedRewrites() {}

    /** Rewrites a normalized plan, and leaves it normalized. */
    public static RelNode run(RelNode plan, Planning planning, Estimator estimator, RuleEngine engine) {
        Savings savings = new Savings(estimator, planning.target());
        List<Phase> phases = List.of(
                Phase.named("sharing").with(new InlineSharedPlans(savings::sharingPays), StandardPhases.SHARE_SUBPLANS),
                Phase.named("first rows")
                        .with(
                                _ -> runsMaxBy(planning.target())
                                        ? new ConvertRowNumberToMaxBy(savings::aggregatePays)
                                        : null,
                                FIRST_ROWS),
                Phase.named("semi joins").with(new ConvertJoinToSemiJoin(savings::semiJoinPays), SEMI_JOINS),
                Phase.named("reduction").with(new ReduceBySemiJoin(savings::ofReduction), REDUCTION));
        RelNode result = plan;
        for (Phase phase : phases) {
            RelNode rewritten = engine.run(phase, result);
            if (rewritten != result) {
                result = engine.run(StandardPhases.COLUMNS, engine.run(StandardPhases.PREDICATES, rewritten));
            }
        }
        return result;
    }

    private static boolean runsMaxBy(Target target) {
        return target.can(Capability.ROW_VALUES)
                && target.functions().test(ByKeyFunction.MAX_BY)
                && target.functions().test(ByKeyFunction.MIN_BY);
    }
}
