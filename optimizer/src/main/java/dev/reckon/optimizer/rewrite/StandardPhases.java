package dev.reckon.optimizer.rewrite;

import dev.reckon.optimizer.interpret.ConstantFolder;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.rules.ConvertLeftJoinToAntiJoin;
import dev.reckon.rules.FactorDisjunctions;
import dev.reckon.rules.FilterSharedPlans;
import dev.reckon.rules.FoldConstants;
import dev.reckon.rules.MergeMaxByAndMinBy;
import dev.reckon.rules.MergeProjections;
import dev.reckon.rules.PruneColumns;
import dev.reckon.rules.PushDownLimit;
import dev.reckon.rules.PushDownPredicates;
import dev.reckon.rules.ShareRepeatedPlans;
import dev.reckon.rules.SimplifyOuterJoins;
import dev.reckon.rules.plan.Proofs;
import dev.reckon.rules.subquery.DecorrelateSubqueries;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/** The phases that normalize every plan, and the switches of their rules. Later steps may run a phase again. */
public final class StandardPhases {
    /** Subqueries become joins. */
    private static final Phase SUBQUERIES = Phase.named("subqueries")
            .with(
                    planning -> new DecorrelateSubqueries(
                            planning.target().can(Capability.MARK_JOIN),
                            planning.target().semantics().stringsByCodePoint()),
                    on("decorrelate_subqueries", "Turn subqueries and lateral joins into ordinary joins."));

    /** Conditions are simplified, and move down to the scans and joins that have their columns. */
    public static final Phase PREDICATES = Phase.named("predicates")
            .with(
                    planning -> new FoldConstants(
                            new ConstantFolder(planning.target().semantics())),
                    on("fold_constants", "Compute constant expressions while planning."))
            .with(new FactorDisjunctions(), on("factor_disjunctions", "Take common conjuncts out of ORs."))
            .with(
                    new SimplifyOuterJoins(),
                    on("simplify_outer_joins", "Make an outer join inner when its padded rows are discarded."))
            .with(
                    new PushDownPredicates(),
                    on("push_down_predicates", "Test each condition as soon as its columns exist."))
            .with(
                    new ConvertLeftJoinToAntiJoin(),
                    on(
                            "convert_left_join_to_anti_join",
                            "Make a left join an anti join when only its padded rows are kept."));

    /** Whether a repeated sub-plan may be computed once. */
    public static final SessionProperty<Boolean> SHARE_SUBPLANS =
            on("share_subplans", "Compute a CTE or other repeated sub-plan once, where that costs less.");

    /** Unread columns go, and projections merge. */
    public static final Phase COLUMNS = Phase.named("columns")
            .with(new PruneColumns(), on("prune_columns", "Drop columns and aggregate calls that nothing reads."))
            .with(new MergeProjections(), on("merge_projections", "Merge adjacent projections."));

    private static final SessionProperty<Boolean> MERGE_BY_KEY = on(
            "merge_max_by_and_min_by_aggregations",
            "Merge max_by or min_by calls that share a key into one call over a ROW.");

    /** Limits are repeated further down. */
    private static final Phase LIMITS = Phase.named("limits")
            .with(new PushDownLimit(), on("push_down_limit", "Repeat a limit below UNION ALL and outer joins."));

    /** Copies are marked before their readers' filters make them differ; repeated joins once they have their keys. */
    static final List<Phase> SHAPING = List.of(
            SUBQUERIES,
            sharing("repeats", new ShareRepeatedPlans(false)),
            PREDICATES,
            sharing("shared filters", new FilterSharedPlans()),
            PREDICATES,
            sharing("repeated joins", new ShareRepeatedPlans(true)),
            COLUMNS);

    /** These make aggregates harder to recognize. */
    static final List<Phase> FINISHING = List.of(aggregates(Proofs::isNotNull), LIMITS);

    private StandardPhases() {}

    /** Aggregate calls merge, some of them only where a node's column is proven never to be NULL. */
    public static Phase aggregates(BiPredicate<RelNode, Integer> isNotNull) {
        return Phase.named("aggregates")
                .with(
                        planning ->
                                planning.target().can(Capability.ROW_VALUES) ? new MergeMaxByAndMinBy(isNotNull) : null,
                        MERGE_BY_KEY);
    }

    private static Phase sharing(String name, RelOptRule rule) {
        return Phase.named(name)
                .with(planning -> planning.target().can(Capability.SHARED_SUBPLAN) ? rule : null, SHARE_SUBPLANS);
    }

    private static SessionProperty<Boolean> on(String name, String description) {
        return SessionProperty.flag(name, true, description);
    }
}
