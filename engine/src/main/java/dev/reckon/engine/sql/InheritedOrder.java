package dev.reckon.engine.sql;

import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;

/**
 * Moves the ORDER BY of a subquery up to whatever would see that order in PostgreSQL or DuckDB: the result, a limit, a
 * list that is aggregated, or the numbering of rows. Where nothing would, it is dropped. The standard promises no such
 * order, but people rely on it, and no plan keeps one that it does not state.
 */
final class InheritedOrder {
    private static final Set<SqlKind> LISTS = Set.of(SqlKind.LISTAGG, SqlKind.STRING_AGG, SqlKind.ARRAY_AGG);
    private static final Set<SqlKind> BY_POSITION =
            Set.of(SqlKind.ROW_NUMBER, SqlKind.NTILE, SqlKind.LAG, SqlKind.LEAD);

    /**
     * A node's rows, and the order that they were written to have.
     *
     * @param rows the node's columns, and then any keys that it does not select
     * @param sorted whether a limit has already needed that order
     */
    private record Ordered(RelNode rows, RelCollation order, boolean sorted) {
        static Ordered not(RelNode rows) {
            return new Ordered(rows, RelCollations.EMPTY, true);
        }
    }

    private InheritedOrder() {}

    static RelNode settle(RelNode plan) {
        return PlanSearch.anyNode(plan, node -> node != plan && node instanceof Sort sort && hasKeys(sort.collation))
                ? inOrder(plan)
                : plan;
    }

    private static RelNode inOrder(RelNode node) {
        Ordered result = lift(node);
        return trimmed(result.sorted ? result.rows : LogicalSort.create(result.rows, result.order, null, null), node);
    }

    private static RelNode inAnyOrder(RelNode node) {
        return trimmed(lift(node).rows, node);
    }

    private static Ordered lift(RelNode written) {
        RelNode node = written.accept(new Subqueries());
        if (!(node instanceof Sort || node instanceof Filter || node instanceof Project || node instanceof Aggregate)) {
            return Ordered.not(Plans.mapInputs(node, InheritedOrder::inAnyOrder));
        }
        Ordered input = inputOf(node);
        return switch (node) {
            case Sort sort -> through(sort, input);
            case Project project when hasKeys(input.order) -> through(project, input);
            case Aggregate aggregate when hasKeys(input.order) -> Ordered.not(listing(aggregate, input));
            default -> new Ordered(Plans.withInputs(node, List.of(input.rows)), input.order, input.sorted);
        };
    }

    /** A correlation variable has the type of the row as it was written, so no key can be added to that. */
    private static Ordered inputOf(RelNode node) {
        RelNode written = node.getInput(0);
        Ordered input = lift(written);
        return !node.getVariablesSet().isEmpty() && Plans.width(input.rows) > Plans.width(written)
                ? Ordered.not(trimmed(input.rows, written))
                : input;
    }

    private static Ordered through(Sort sort, Ordered input) {
        RelCollation order = hasKeys(sort.collation) ? sort.collation : input.order;
        return sort.fetch == null && sort.offset == null
                ? new Ordered(input.rows, order, !hasKeys(order))
                : new Ordered(LogicalSort.create(input.rows, order, sort.offset, sort.fetch), order, true);
    }

    private static Ordered through(Project project, Ordered input) {
        List<RexNode> items = new ArrayList<>(new Numbering(input).apply(project.getProjects()));
        List<String> names = new ArrayList<>(project.getRowType().getFieldNames());
        List<RelFieldCollation> order = new ArrayList<>();
        for (RelFieldCollation key : input.order.getFieldCollations()) {
            RexNode column = Plans.column(input.rows, key.getFieldIndex());
            if (!items.contains(column)) {
                items.add(column);
                names.add(null);
            }
            order.add(key.withFieldIndex(items.indexOf(column)));
        }
        return new Ordered(
                LogicalProject.create(input.rows, project.getHints(), items, names, project.getVariablesSet()),
                RelCollations.of(order),
                input.sorted);
    }

    private static RelNode listing(Aggregate aggregate, Ordered input) {
        List<AggregateCall> calls = aggregate.getAggCallList().stream()
                .map(call ->
                        LISTS.contains(call.getAggregation().kind) && !call.isDistinct() && !hasKeys(call.collation)
                                ? call.withCollation(input.order)
                                : call)
                .toList();
        return aggregate.copy(
                aggregate.getTraitSet(), input.rows, aggregate.getGroupSet(), aggregate.getGroupSets(), calls);
    }

    private static RelNode trimmed(RelNode rows, RelNode written) {
        int width = Plans.width(written);
        return Plans.width(rows) == width
                ? rows
                : Plans.project(rows, Plans.columns(rows).subList(0, width), written.getRowType());
    }

    private static boolean hasKeys(RelCollation order) {
        return !order.getFieldCollations().isEmpty();
    }

    private static final class Subqueries extends RexShuttle {
        @Override
        public RexNode visitSubQuery(RexSubQuery subquery) {
            RelNode rows =
                    subquery.isA(SqlKind.ARRAY_QUERY_CONSTRUCTOR) ? inOrder(subquery.rel) : inAnyOrder(subquery.rel);
            return ((RexSubQuery) super.visitSubQuery(subquery)).clone(rows);
        }
    }

    /** Gives the order to {@code row_number() OVER ()} and its like. */
    private static final class Numbering extends RexShuttle {
        private final Ordered input;

        Numbering(Ordered input) {
            this.input = input;
        }

        @Override
        public RexNode visitOver(RexOver call) {
            RexWindow window = call.getWindow();
            if (!call.isA(BY_POSITION) || !window.orderKeys.isEmpty()) {
                return call;
            }
            return input.rows
                    .getCluster()
                    .getRexBuilder()
                    .makeOver(
                            call.getType(),
                            call.getAggOperator(),
                            call.operands,
                            window.partitionKeys,
                            Plans.windowOrder(input.rows, input.order),
                            window.getLowerBound(),
                            window.getUpperBound(),
                            window.isRows(),
                            true,
                            false,
                            false,
                            call.ignoreNulls());
        }
    }
}
