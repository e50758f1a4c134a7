package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.optimizer.costed.CostedRewrites;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Firing;
import dev.reckon.optimizer.rewrite.Normalizer;
import dev.reckon.optimizer.rewrite.Phase;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.rewrite.StandardPhases;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
import dev.reckon.rules.ConvertJoinToSemiJoin;
import dev.reckon.rules.ConvertRowNumberToMaxBy;
import dev.reckon.rules.InlineSharedPlans;
import dev.reckon.rules.ReduceBySemiJoin;
import dev.reckon.rules.plan.PlanSearch;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.util.Litmus;

/**
 * A plan after the rules alone, with no facts or join ordering. The rewrites that estimates choose are always made.
 *
 * @param fired the names of the rules that fired, in order
 */
record Rewritten(RelNode plan, List<String> fired, List<String> notes) {
    /** DuckDB, with every capability that a rule asks for. */
    static final Target CAPABLE = DuckDbBackend.TARGET.withCapabilities(
            Capability.MARK_JOIN, Capability.ROW_VALUES, Capability.SHARED_SUBPLAN);

    /** DuckDB, with none of them. */
    static final Target PLAIN = DuckDbBackend.TARGET.withCapabilities();

    private static final List<Phase> COSTED = List.of(
            Phase.named("sharing").with(new InlineSharedPlans((_, _) -> true), StandardPhases.SHARE_SUBPLANS),
            Phase.named("first rows").with(new ConvertRowNumberToMaxBy(_ -> true), CostedRewrites.FIRST_ROWS),
            Phase.named("semi joins").with(new ConvertJoinToSemiJoin(_ -> true), CostedRewrites.SEMI_JOINS),
            StandardPhases.COLUMNS,
            Phase.named("reduction").with(new ReduceBySemiJoin(_ -> 1), CostedRewrites.REDUCTION),
            StandardPhases.COLUMNS);

    static Rewritten of(RelNode query) {
        return of(query, Session.defaults(), CAPABLE);
    }

    static Rewritten of(RelNode query, Session session, Target target) {
        Planning planning = new Planning(session, target);
        RuleEngine engine = new RuleEngine(planning);
        RelNode plan = new Normalizer(COSTED).normalize(query, engine);
        assertThat(plan.getRowType()).isEqualTo(query.getRowType());
        assertThat(PlanSearch.anyNode(plan, node -> !node.isValid(Litmus.THROW, null)))
                .isFalse();
        return new Rewritten(plan, Lists.transform(engine.firings(), Firing::rule), planning.notes());
    }

    /** The operators as nested calls, such as {@code semi(Filter(r), s)}. Projections are left out. */
    String shape() {
        return shape(plan);
    }

    private static String shape(RelNode node) {
        String inputs = node.getInputs().stream().map(Rewritten::shape).collect(Collectors.joining(", "));
        String subquery = PlanSearch.hasSubquery(node) ? "+subquery" : "";
        return switch (node) {
            case TableScan scan -> scan.getTable().getQualifiedName().getLast();
            case Values _ -> "Values";
            case Project project when project.containsOver() -> "Window(" + inputs + ")";
            case Project _ when subquery.isEmpty() -> inputs;
            case Join join -> join.getJoinType().lowerName + subquery + "(" + inputs + ")";
            default -> node.getRelTypeName().replace("Logical", "") + subquery + "(" + inputs + ")";
        };
    }

    @Override
    public String toString() {
        return RelOptUtil.toString(plan);
    }
}
