package dev.reckon.optimizer.order;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.graph.RegionBounds;
import dev.reckon.optimizer.order.aggregate.SplitAggregate;
import dev.reckon.optimizer.order.build.PlanBuilder;
import dev.reckon.optimizer.order.search.JoinSearch;
import dev.reckon.optimizer.order.search.Region;
import dev.reckon.optimizer.order.search.SearchSettings;
import dev.reckon.optimizer.order.search.SearchSettings.Strategy;
import dev.reckon.optimizer.order.search.Subplan;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Finds the join regions of a plan, from the bottom up, and replaces each by its cheapest equal. */
public final class JoinOrdering {
    private final Planning planning;
    private final Estimator estimator;
    private final JoinHints hints;
    private final Strategy strategy;
    private final Map<RelNode, RelNode> ordered = new HashMap<>();
    private boolean leadingFound;

    private JoinOrdering(Planning planning, Estimator estimator, JoinHints hints) {
        this.planning = planning;
        this.estimator = estimator;
        this.hints = hints;
        this.strategy = hints.ordered() ? Strategy.NONE : planning.get(SearchSettings.STRATEGY);
    }

    /** The plan with its joins ordered. The rows of the new nodes are pinned in the estimator. */
    public static RelNode run(RelNode plan, JoinHints hints, Planning planning, Estimator estimator) {
        JoinOrdering ordering = new JoinOrdering(planning, estimator, hints);
        RelNode result = ordering.order(plan);
        if (!hints.leading().isEmpty() && !ordering.leadingFound) {
            planning.note("The LEADING hint was ignored: no joins bring together the tables "
                    + String.join(", ", hints.leading()) + ".");
        }
        return result;
    }

    /** A node that several others read stays one node. */
    private RelNode order(RelNode rel) {
        RelNode result = ordered.get(rel);
        if (result == null) {
            result = orderOnce(rel);
            ordered.put(rel, result);
        }
        return result;
    }

    private RelNode orderOnce(RelNode rel) {
        if (rel instanceof LogicalAggregate aggregate && planning.get(SearchSettings.EARLY_AGGREGATION)) {
            RelNode input = aggregate.getInput();
            if (JoinGraph.isRegion(input)) {
                return orderAggregated(aggregate, input);
            }
            if (input instanceof LogicalProject project
                    && project.getProjects().stream().allMatch(Effects::isMovable)
                    && JoinGraph.isRegion(project.getInput())) {
                return orderAggregated(aggregate, project.getInput());
            }
        }
        if (JoinGraph.isRegion(rel)) {
            Region region = Region.of(planning, estimator, graphOf(rel), null);
            return new PlanBuilder(region).joins(search(region), rel.getRowType());
        }
        RelNode result = orderSubqueries(Plans.mapInputs(rel, this::order));
        return switch (result) {
            case Join join -> keepInPlace(join);
            case LogicalProject project when result != rel -> mergeWithInput(project);
            default -> result;
        };
    }

    /** A region ends in a projection, which can as well pick the columns that the next one would. */
    private static RelNode mergeWithInput(LogicalProject project) {
        if (!(project.getInput() instanceof LogicalProject lower)
                || !project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
                || !lower.getProjects().stream().allMatch(Effects::isMovable)) {
            return project;
        }
        List<RexNode> picked = project.getProjects().stream()
                .map(field -> lower.getProjects().get(((RexInputRef) field).getIndex()))
                .toList();
        return Plans.projectAs(lower.getInput(), picked, project.getRowType());
    }

    /** Plans an aggregate with the joins below it, which may be under one projection. */
    private RelNode orderAggregated(LogicalAggregate aggregate, RelNode joins) {
        JoinGraph graph = graphOf(joins);
        List<RexNode> inputs = aggregate.getInput() == joins
                ? graph.outputs()
                : ((LogicalProject) aggregate.getInput())
                        .getProjects().stream()
                                .map(expression -> Columns.replace(
                                        expression, field -> graph.outputs().get(field.getIndex())))
                                .toList();
        Region region = Region.of(
                planning,
                estimator,
                graph,
                SplitAggregate.of(aggregate, inputs, graph, planning.target().semantics()));
        Subplan plan = search(region);
        if (plan.aggregatesEarly()) {
            return new PlanBuilder(region).aggregated(plan);
        }
        ordered.put(joins, new PlanBuilder(region.withoutAggregate()).joins(plan, joins.getRowType()));
        return Plans.mapInputs(aggregate, this::order);
    }

    private JoinGraph graphOf(RelNode top) {
        return JoinGraph.of(top, planning.target().semantics()).withInputs(this::order);
    }

    private Subplan search(Region region) {
        List<Integer> leading = hints.leadingIn(region.graph());
        leadingFound |= !leading.isEmpty();
        JoinSearch.Result result = new JoinSearch(region, leading).run(strategy);
        int inputs = region.graph().relations().size();
        if (strategy == Strategy.NONE) {
            planning.note("Joins stay as written, because "
                    + (hints.ordered() ? "of the ORDERED hint." : SearchSettings.STRATEGY + " is none."));
        } else if (inputs > 2) {
            planning.note("A join of " + inputs + " inputs was ordered " + result.method() + ".");
        }
        return result.plan();
    }

    private RelNode keepInPlace(Join join) {
        RegionBounds.whyFixed(join)
                .ifPresent(reason -> planning.note("A join stays where it is written, because " + reason + "."));
        return FullJoins.plan(join, estimator, strategy != Strategy.NONE);
    }

    private RelNode orderSubqueries(RelNode rel) {
        if (!(rel instanceof LogicalFilter || rel instanceof LogicalProject)) {
            return rel;
        }
        return Plans.mapSubqueries(rel, this::order);
    }
}
