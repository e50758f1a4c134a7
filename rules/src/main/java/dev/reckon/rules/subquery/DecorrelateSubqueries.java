package dev.reckon.rules.subquery;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Turns IN, SOME, EXISTS and scalar subqueries, and lateral joins, into ordinary joins, innermost first. The outer plan
 * is read a second time only where the correlation can become neither a join condition nor a grouping key. A subquery
 * that cannot be rewritten safely stays where it is.
 *
 * <pre>
 * Filter(EXISTS(Filter(b.k = a.k, b)), a)        =>  SemiJoin(a, b, a.k = b.k)
 * Project((SELECT COUNT(*) ... b.k = a.k), a)    =>  Project(COALESCE(n, 0), LeftJoin(a, Aggregate(k, COUNT(*) AS n, b)))
 * </pre>
 */
public final class DecorrelateSubqueries extends PlanRule {
    private final boolean markJoins;
    private final boolean exactStrings;

    /** A rule that may, or may not, make {@code LEFT_MARK} joins. */
    public DecorrelateSubqueries(boolean markJoins) {
        this(markJoins, true);
    }

    /** The same for an engine in which equal strings may differ, as under a collation that ignores case. */
    public DecorrelateSubqueries(boolean markJoins, boolean exactStrings) {
        this.markJoins = markJoins;
        this.exactStrings = exactStrings;
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        return rewrite(plan, Set.of());
    }

    private RelNode rewrite(RelNode original, Set<CorrelationId> around) {
        if (original instanceof LogicalCorrelate lateral) {
            Set<CorrelationId> inScope = Sets.union(around, lateral.getVariablesSet());
            return lateral(lateral, rewrite(lateral.getLeft(), around), rewrite(lateral.getRight(), inScope));
        }
        RelNode node = Plans.mapInputs(original, input -> rewrite(input, around));
        if (node instanceof LogicalFilter filter && PlanSearch.hasSubquery(filter)) {
            return filter(filter, around);
        }
        if (node instanceof LogicalProject project && PlanSearch.hasSubquery(project)) {
            return project(project, around);
        }
        if (node instanceof LogicalJoin join
                && join.getJoinType() == JoinRelType.INNER
                && PlanSearch.hasSubquery(join)) {
            RelNode product = Plans.join(join.getLeft(), join.getRight(), JoinRelType.INNER, List.of());
            RexNode condition = Conjuncts.and(join.getCluster().getRexBuilder(), List.of(join.getCondition()));
            LogicalFilter filter = LogicalFilter.create(
                    ((Join) product).withHints(join.getHints()),
                    condition,
                    ImmutableSet.copyOf(join.getVariablesSet()));
            RelNode result = filter(filter, around);
            return result == filter ? join : result;
        }
        return node instanceof LogicalJoin join && join.getJoinType().isOuterJoin() && PlanSearch.hasSubquery(join)
                ? outerJoin(join, around)
                : node;
    }

    /** A conjunct that reads one side only is computed there, as a column. */
    private RelNode outerJoin(LogicalJoin join, Set<CorrelationId> around) {
        int leftWidth = Plans.width(join.getLeft());
        OuterJoinSide left = new OuterJoinSide(join, join.getLeft(), 0);
        OuterJoinSide right = new OuterJoinSide(join, join.getRight(), leftWidth);
        List<RexNode> on = Conjuncts.of(join.getCondition());
        on.removeIf(conjunct -> left.take(conjunct) || right.take(conjunct));
        if (Expressions.any(on, RexSubQuery.class::isInstance)) {
            return join;
        }
        RelNode newLeft = side(left.plan(), join.getLeft(), around);
        RelNode newRight = side(right.plan(), join.getRight(), around);
        IntUnaryOperator place = column -> column < leftWidth ? column : column - leftWidth + Plans.width(newLeft);
        on.replaceAll(conjunct -> Columns.remap(conjunct, place));
        on.addAll(left.conjunctsAt(0));
        on.addAll(right.conjunctsAt(Plans.width(newLeft)));
        RelNode result = Plans.join(newLeft, newRight, join.getJoinType(), on);
        List<RexNode> columns = IntStream.range(0, Plans.width(join))
                .mapToObj(column -> Plans.column(result, place.applyAsInt(column)))
                .toList();
        return Plans.projectAs(((Join) result).withHints(join.getHints()), columns, join.getRowType());
    }

    private RelNode side(RelNode extended, RelNode input, Set<CorrelationId> around) {
        return extended == input ? input : project((LogicalProject) extended, around);
    }

    private RelNode filter(LogicalFilter filter, Set<CorrelationId> around) {
        List<RexNode> plain = Conjuncts.of(filter.getCondition());
        List<RexNode> written = plain.stream()
                .filter(conjunct -> Expressions.any(conjunct, RexSubQuery.class::isInstance))
                .toList();
        plain.removeIf(conjunct -> Expressions.any(conjunct, RexSubQuery.class::isInstance));
        RelNode base = Plans.filter(filter.getInput(), plain);
        SubqueryJoins joins = new SubqueryJoins(base, filter.getVariablesSet(), exactStrings);
        SubqueryExpressions expressions = expressions(joins, filter, around);
        List<RexNode> rest = Conjuncts.of(Conjuncts.and(
                filter.getCluster().getRexBuilder(),
                written.stream().map(expressions::conjunct).toList()));
        if (joins.plan() == base) {
            return filter;
        }
        RelNode result = Expressions.any(rest, RexSubQuery.class::isInstance)
                ? Plans.refilter(filter, joins.plan(), rest)
                : Plans.filter(joins.plan(), rest);
        return Plans.width(result) == Plans.width(filter)
                ? result
                : Plans.projectAs(result, Plans.columns(filter), filter.getRowType());
    }

    private RelNode project(LogicalProject project, Set<CorrelationId> around) {
        SubqueryJoins joins = new SubqueryJoins(project.getInput(), project.getVariablesSet(), exactStrings);
        List<RexNode> values = project.getProjects().stream()
                .map(expressions(joins, project, around)::value)
                .toList();
        if (joins.plan() == project.getInput()) {
            return project;
        }
        return Expressions.any(values, RexSubQuery.class::isInstance)
                ? Plans.reproject(project, joins.plan(), values, project.getRowType())
                : Plans.projectAs(joins.plan(), values, project.getRowType());
    }

    private RelNode lateral(LogicalCorrelate lateral, RelNode left, RelNode right) {
        try {
            SubqueryJoins joins = new SubqueryJoins(left, lateral.getVariablesSet(), exactStrings);
            List<RexNode> columns = Plans.columns(left);
            columns.addAll(joins.lateral(right, lateral.getJoinType()));
            return Plans.projectAs(joins.plan(), columns, lateral.getRowType());
        } catch (CannotDecorrelate e) {
            return Plans.withInputs(lateral, List.of(left, right));
        }
    }

    private SubqueryExpressions expressions(SubqueryJoins joins, RelNode node, Set<CorrelationId> around) {
        Set<CorrelationId> inScope = Sets.union(around, node.getVariablesSet());
        return new SubqueryExpressions(joins, markJoins, inScope, subquery -> rewrite(subquery, inScope));
    }
}
