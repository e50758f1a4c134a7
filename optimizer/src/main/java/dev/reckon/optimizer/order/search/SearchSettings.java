package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;

/** The session properties that steer the join search. */
public final class SearchSettings {
    /** Which search orders the joins. */
    public enum Strategy {
        /** The best that the size of the region allows. */
        AUTOMATIC,
        /** Dynamic programming over one good linear order, even where the exact search would fit its budget. */
        LINEARIZED,
        /** The smallest join first. */
        GREEDY,
        /** No search: the joins, and their sides, stay as written. */
        NONE,
    }

    /** What the search minimizes. */
    public enum CostModel {
        /** The time that the target is expected to take. */
        TIME,
        /** The rows that joins and early aggregates put out, so that estimates can be judged by themselves. */
        ROWS,
    }

    /** Which search orders the joins. */
    public static final SessionProperty<Strategy> STRATEGY = SessionProperty.choice(
            "join_reordering_strategy",
            Strategy.AUTOMATIC,
            "Which search orders the joins; none keeps them as written.");

    /** What the search minimizes. */
    public static final SessionProperty<CostModel> COST_MODEL = SessionProperty.choice(
            "cost_model",
            CostModel.TIME,
            "Whether join orders are ranked by expected time, or by intermediate rows alone.");

    /** How large a region the exact search takes on. */
    public static final SessionProperty<Long> EXACT_BUDGET = SessionProperty.integer(
            "max_exact_subplans",
            50_000,
            0,
            100_000_000,
            "The most joins of two sub-plans that the exact search weighs in one region.");

    /** Whether the search may aggregate early. */
    public static final SessionProperty<Boolean> EARLY_AGGREGATION =
            SessionProperty.flag("aggregate_below_joins", true, "Aggregate below joins where that is cheaper.");

    /** All of the above. */
    public static final List<SessionProperty<?>> PROPERTIES =
            List.of(STRATEGY, COST_MODEL, EXACT_BUDGET, EARLY_AGGREGATION);

    private SearchSettings() {}
}
