package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.rewrite.Phase;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.rewrite.StandardPhases;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The third step of planning: puts facts to work on a normalized plan whose statistics have been fetched. */
public final class FactRules {
    public static final SessionProperty<Boolean> REMOVE_EMPTY_PLANS =
            on("remove_empty_plans", "Remove what is proven to have no rows, and what depends on it.");
    public static final SessionProperty<Boolean> REMOVE_TRUE_CONDITIONS =
            on("remove_true_conditions", "Drop conditions that are proven true of every row.");
    public static final SessionProperty<Boolean> USE_PLAIN_EQUALITY =
            on("use_plain_equality", "Make NOT IN a plain anti join when neither side can be NULL.");
    public static final SessionProperty<Boolean> REMOVE_DISTINCT =
            on("remove_distinct", "Drop a DISTINCT or GROUP BY over a proven key.");
    public static final SessionProperty<Boolean> REMOVE_DEPENDENT_GROUP_KEYS =
            on("remove_dependent_group_keys", "Do not group by columns that a proven key determines.");
    public static final SessionProperty<Boolean> REMOVE_JOINS =
            on("remove_joins", "Drop a join to a proven key when nothing reads that side and no row can be lost.");
    public static final SessionProperty<Boolean> INFER_FILTERS_FROM_OR =
            on("infer_filters_from_or", "Filter each table by what every branch of an OR asks of it.");
    public static final SessionProperty<Boolean> INFER_FILTERS_FROM_JOINS =
            on("infer_filters_from_joins", "Filter and prune each side of a join by what the other side can hold.");

    /** The switch of every rule. */
    public static final List<SessionProperty<?>> PROPERTIES = List.of(
            REMOVE_EMPTY_PLANS,
            REMOVE_TRUE_CONDITIONS,
            USE_PLAIN_EQUALITY,
            REMOVE_DISTINCT,
            REMOVE_DEPENDENT_GROUP_KEYS,
            REMOVE_JOINS,
            INFER_FILTERS_FROM_OR,
            INFER_FILTERS_FROM_JOINS);

    private final Facts facts;
    private final Fetcher fetcher;
    private final RuleEngine engine;

    private FactRules(Facts facts, Fetcher fetcher, RuleEngine engine) {
        this.facts = facts;
        this.fetcher = fetcher;
        this.engine = engine;
    }

    /** A plan with the same rows, for as long as the facts hold. */
    public static RelNode run(RelNode plan, Facts facts, Fetcher fetcher, RuleEngine engine) {
        FactRules rules = new FactRules(facts, fetcher, engine);
        // Joins go first: a filter inferred for a parent table would hide that all of it is there.
        RelNode reduced = rules.removeJoins(rules.simplify(plan));
        RelNode filtered = rules.inferFilters(reduced);
        RelNode result = filtered == reduced ? reduced : rules.simplify(filtered);
        return rules.mergeAggregates(result);
    }

    private RelNode simplify(RelNode plan) {
        Phase phase = Phase.named("facts")
                .with(new RemoveEmptyPlans(facts), REMOVE_EMPTY_PLANS)
                .with(new UsePlainEquality(facts), USE_PLAIN_EQUALITY)
                .with(new RemoveTrueConditions(facts), REMOVE_TRUE_CONDITIONS)
                .with(new RemoveDistinct(facts), REMOVE_DISTINCT)
                .with(
                        planning -> planning.target().functions().test(SqlStdOperatorTable.ANY_VALUE)
                                ? new RemoveDependentGroupKeys(facts)
                                : null,
                        REMOVE_DEPENDENT_GROUP_KEYS);
        RelNode result = engine.run(phase, plan);
        return result == plan ? plan : tidy(result);
    }

    /** A join that goes may leave another's columns unread, which only shows once they are pruned. */
    private RelNode removeJoins(RelNode plan) {
        Phase phase = Phase.named("keys").with(new RemoveJoins(facts, new References(fetcher)), REMOVE_JOINS);
        RelNode result = engine.run(phase, plan);
        return result == plan ? plan : removeJoins(simplify(tidy(result)));
    }

    private RelNode inferFilters(RelNode plan) {
        RelNode fromOrs = engine.run(Phase.named("ors").with(new InferFiltersFromOr(), INFER_FILTERS_FROM_OR), plan);
        Phase phase = Phase.named("inference")
                .with(new InferFiltersFromJoins(facts, new ScanFilters(facts, fetcher)), INFER_FILTERS_FROM_JOINS);
        return engine.run(phase, fromOrs == plan ? plan : tidy(fromOrs));
    }

    private RelNode mergeAggregates(RelNode plan) {
        return engine.run(
                StandardPhases.aggregates(
                        (node, column) -> !facts.of(node).column(column).hasNull()),
                plan);
    }

    /** Normalizes a plan again, and prunes by the filters that have reached a scan since. */
    private RelNode tidy(RelNode plan) {
        return fetcher.fetch(engine.run(StandardPhases.COLUMNS, engine.run(StandardPhases.PREDICATES, plan)));
    }

    private static SessionProperty<Boolean> on(String name, String description) {
        return SessionProperty.flag(name, true, description);
    }
}
