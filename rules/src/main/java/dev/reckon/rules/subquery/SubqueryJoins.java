package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import dev.reckon.rules.subquery.Lifted.Matches;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Joins subqueries, one after another, to the rows that they run for. The plan keeps those rows' columns at its front.
 * Any method may throw {@link CannotDecorrelate}.
 */
final class SubqueryJoins {

    private final RexBuilder builder;
    private final Set<CorrelationId> variables;
    private final boolean exactStrings;
    private RelNode base;
    private RelNode plan;

    SubqueryJoins(RelNode base, Set<CorrelationId> variables, boolean exactStrings) {
        this.base = base;
        this.exactStrings = exactStrings;
        this.builder = base.getCluster().getRexBuilder();
        this.variables = new HashSet<>(variables);
        this.plan = base;
    }

    RelNode plan() {
        return plan;
    }

    /** Takes a step that gives an expression, or gives the fallback if it cannot be taken. */
    RexNode attempt(Supplier<RexNode> step, RexNode fallback) {
        return Objects.requireNonNullElse(attempt(step), fallback);
    }

    /** Takes a step that gives an expression. If the step cannot be taken, it leaves no trace and gives null. */
    @Nullable
    RexNode attempt(Supplier<RexNode> step) {
        RelNode before = plan;
        try {
            return step.get();
        } catch (CannotDecorrelate e) {
            plan = before;
            return null;
        }
    }

    /** An expression over the plan's columns, as one that a subquery can use. */
    RexNode correlated(RexNode expression) {
        CannotDecorrelate.unless(Effects.isMovable(expression));
        CorrelationId id = plan.getCluster().createCorrel();
        variables.add(id);
        RexNode row = builder.makeCorrel(plan.getRowType(), id);
        return Columns.replace(expression, column -> builder.makeFieldAccess(row, column.getIndex()));
    }

    boolean isCorrelated(RelNode subquery) {
        return outerOf(subquery).isReadBy(subquery);
    }

    /** Joins as a lateral join does, and gives the subquery's columns as expressions over the plan. */
    List<RexNode> lateral(RelNode subquery, JoinRelType type) {
        Outer outer = outerOf(subquery);
        return join(new Lifter(outer, builder).lift(subquery), outer, type);
    }

    /** The mark that says whether a subquery has a row on which a condition holds: TRUE, FALSE or UNKNOWN. */
    RexNode mark(RelNode subquery, RexNode condition) {
        RelNode filtered = Plans.filter(subquery, List.of(condition));
        Outer outer = outerOf(filtered);
        plan = Plans.join(plan, subquery, JoinRelType.LEFT_MARK, List.of(outer.overJoin(condition, plan)));
        return Plans.column(plan, Plans.width(plan) - 1);
    }

    /** The value of a subquery's one row, or NULL if it has none. The plan fails if an outer row finds several. */
    RexNode scalar(RelNode subquery, boolean mayFail) {
        Outer outer = outerOf(subquery);
        Lifted lifted = new Lifter(outer, builder).lift(subquery);
        if (lifted.match().isEmpty() && !lifted.isPadded() && Proofs.hasOneRow(lifted.plan())) {
            return join(lifted, outer, JoinRelType.INNER).get(0);
        }
        if (lifted.plan() == subquery && !Proofs.hasAtMostOneRow(subquery)) {
            CannotDecorrelate.unless(mayFail);
            return join(Lifted.uncorrelated(singleValue(subquery, ImmutableBitSet.of())), outer, JoinRelType.INNER)
                    .get(0);
        }
        if (lifted.matches() == Matches.ANY && !isUniqueByMatch(lifted, outer)) {
            CannotDecorrelate.unless(mayFail);
            // By the domain, because a key that no outer row has may repeat without error.
            lifted = singleRows(Keyed.byDomain(lifted, outer));
        }
        return join(lifted, outer, JoinRelType.LEFT).get(0);
    }

    /**
     * Takes a step for a subquery that must not fail for the rows outside its branch. The step may read only the
     * columns that the plan started with.
     */
    RexNode gated(Guard guard, Function<Gate, RexNode> step) {
        RexNode taken = guard.taken(builder);
        RelNode narrow = base;
        if (Columns.of(taken).length() <= Plans.width(base)) {
            List<RexNode> columns = new ArrayList<>();
            Plans.columns(plan)
                    .subList(Plans.width(base), Plans.width(plan))
                    .forEach(unread -> columns.add(builder.makeNullLiteral(unread.getType())));
            columns.add(taken);
            base = Plans.extend(base, columns);
        }
        try {
            return step.apply(new Gate(builder, correlated(compute(taken))));
        } finally {
            base = narrow;
        }
    }

    /** Joins only the one row that a subquery's select list reads, and gives the value as an expression to compute. */
    RexNode scalarInPlace(Project subquery) {
        Outer outer = outerOf(subquery);
        RexNode value = subquery.getProjects().get(0);
        CannotDecorrelate.unless(Effects.isMovable(value));
        List<RexNode> row = lateral(subquery.getInput(), JoinRelType.INNER);
        return outer.overRows(Columns.inline(value, row), plan);
    }

    /** Adds a column that holds an expression's value. */
    RexNode compute(RexNode expression) {
        plan = Plans.extend(plan, List.of(expression));
        return Plans.column(plan, Plans.width(plan) - 1);
    }

    private Outer outerOf(RelNode subquery) {
        return new Outer(plan, base, variables, subquery, exactStrings);
    }

    private static boolean isUniqueByMatch(Lifted lifted, Outer outer) {
        List<RexNode> keys = new ArrayList<>();
        for (RexNode condition : lifted.match()) {
            if (Keyed.keyOf(condition, outer) instanceof RexInputRef column) {
                keys.add(column);
            }
        }
        return Proofs.isUnique(lifted.plan(), Columns.of(keys));
    }

    private static Lifted singleRows(Keyed keyed) {
        RelNode single = singleValue(keyed.plan(), keyed.keys());
        RexNode value = Plans.column(single, keyed.keys().cardinality());
        return new Lifted(single, keyed.matchAt(0), List.of(value), Matches.AT_MOST_ONE);
    }

    private static RelNode singleValue(RelNode input, ImmutableBitSet keys) {
        return Plans.aggregate(
                input, keys, List.of(Plans.call(SqlStdOperatorTable.SINGLE_VALUE, input, !keys.isEmpty(), 0)));
    }

    private List<RexNode> join(Lifted lifted, Outer outer, JoinRelType type) {
        if (lifted.isPadded()) {
            return joinPadded(lifted, outer, type);
        }
        RelNode left = plan;
        // A left join pads columns with NULL, but would not pad the constant in (SELECT 1 FROM ...).
        boolean computesBelow =
                type == JoinRelType.LEFT && !lifted.outputs().stream().allMatch(RexInputRef.class::isInstance);
        Lifted right = computesBelow ? Keyed.of(lifted, outer).lifted() : lifted;
        plan = Plans.join(left, right.plan(), type, overJoin(right.match(), left, outer));
        if (!type.projectsRight()) {
            return List.of();
        }
        return overJoin(right.outputs(), left, outer).stream()
                .map(output -> Columns.replace(output, column -> Plans.column(plan, column.getIndex())))
                .toList();
    }

    private List<RexNode> joinPadded(Lifted right, Outer outer, JoinRelType type) {
        RelNode left = plan;
        plan = Plans.join(left, right.plan(), JoinRelType.LEFT, overJoin(right.match(), left, outer));
        List<RexNode> outputs = overJoin(right.outputs(), left, outer);
        RexNode having = Conjuncts.and(builder, overJoin(right.having(), left, outer));
        if (type == JoinRelType.LEFT) {
            return having.isAlwaysTrue()
                    ? outputs
                    : outputs.stream().map(output -> onlyIf(having, output)).toList();
        }
        // Computed above the join, so that it cannot fail for a group that no outer row matches.
        RexNode passes = Effects.canFail(having) ? compute(having) : having;
        plan = Plans.filter(
                plan,
                Conjuncts.of(
                        type == JoinRelType.ANTI ? builder.makeCall(SqlStdOperatorTable.IS_NOT_TRUE, passes) : passes));
        return outputs;
    }

    private RexNode onlyIf(RexNode condition, RexNode value) {
        RexNode absent = builder.makeNullLiteral(value.getType());
        return builder.makeCall(absent.getType(), SqlStdOperatorTable.CASE, List.of(condition, value, absent));
    }

    private static List<RexNode> overJoin(List<RexNode> expressions, RelNode left, Outer outer) {
        return expressions.stream()
                .map(expression -> outer.overJoin(expression, left))
                .toList();
    }
}
