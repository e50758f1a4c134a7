package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Nulls;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLambda;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Replaces the subqueries in one operator's expressions with joins below it and reads of their columns. */
final class SubqueryExpressions {
    private static final Set<SqlKind> CONNECTIVES = Set.of(SqlKind.AND, SqlKind.OR);
    private static final Set<SqlKind> BRANCHING = Set.of(SqlKind.CASE, SqlKind.COALESCE, SqlKind.IF, SqlKind.NVL);

    private final SubqueryJoins joins;
    private final RexBuilder builder;
    private final boolean markJoins;
    private final Set<CorrelationId> inScope;
    private final UnaryOperator<RelNode> nested;

    /**
     * Rewrites for one operator.
     *
     * @param inScope the variables that the operator or one around it defines
     * @param nested rewrites the plan of a subquery
     */
    SubqueryExpressions(
            SubqueryJoins joins, boolean markJoins, Set<CorrelationId> inScope, UnaryOperator<RelNode> nested) {
        this.joins = joins;
        this.builder = joins.plan().getCluster().getRexBuilder();
        this.markJoins = markJoins;
        this.inScope = inScope;
        this.nested = nested;
    }

    /** What is left to test of a filter's conjunct. A semi or anti join leaves nothing. */
    RexNode conjunct(RexNode conjunct) {
        boolean negated = conjunct.isA(SqlKind.NOT);
        RexNode test = negated ? ((RexCall) conjunct).operands.get(0) : conjunct;
        if (!(test instanceof RexSubQuery subquery) || !isTest(subquery)) {
            return condition(conjunct);
        }
        return joins.attempt(
                () -> {
                    RelNode rows = planOf(subquery);
                    List<RexNode> comparisons = comparisons(subquery, rows, this::value);
                    // NOT IN discards a row as soon as one value might equal it.
                    joins.lateral(
                            Plans.filter(rows, negated ? notFalse(comparisons) : comparisons),
                            negated ? JoinRelType.ANTI : JoinRelType.SEMI);
                    return builder.makeLiteral(true);
                },
                conjunct);
    }

    /** An expression's value. */
    RexNode value(RexNode expression) {
        return value(expression, null);
    }

    /** An expression of which it only matters whether it is TRUE. */
    private RexNode condition(RexNode condition) {
        if (condition.isA(CONNECTIVES)) {
            RexCall call = (RexCall) condition;
            List<RexNode> operands = call.operands.stream().map(this::condition).toList();
            return operands.equals(call.operands) ? call : call.clone(call.type, operands);
        }
        if (condition instanceof RexSubQuery subquery && isTest(subquery)) {
            return joins.attempt(
                    () -> {
                        RelNode rows = planOf(subquery);
                        return exists(rows, comparisons(subquery, rows, this::value));
                    },
                    subquery);
        }
        return Nulls.withoutNullableCast(value(condition));
    }

    /** A guarded expression is in a branch that some rows do not take, so nothing that can fail may be lifted from it. */
    private RexNode value(RexNode expression, @Nullable Guard guard) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                return joins.attempt(() -> replace(subquery, guard), subquery);
            }

            @Override
            public RexNode visitCall(RexCall call) {
                if (!call.isA(BRANCHING)) {
                    return super.visitCall(call);
                }
                List<RexNode> operands = new ArrayList<>();
                Guard.Branches branches = new Guard.Branches(builder, call, guard);
                call.operands.forEach(operand -> operands.add(value(operand, branches.after(operands))));
                return operands.equals(call.operands) ? call : call.clone(call.type, operands);
            }

            @Override
            public RexNode visitLambda(RexLambda lambda) {
                return lambda;
            }
        });
    }

    private RexNode replace(RexSubQuery subquery, @Nullable Guard guard) {
        RelNode rows = planOf(subquery);
        if (subquery.isA(SqlKind.SCALAR_QUERY)) {
            return typedAs(subquery, guard == null ? computed(joins.scalar(rows, true)) : scalarInBranch(rows, guard));
        }
        CannotDecorrelate.unless(isTest(subquery));
        if (guard == null || !(Gate.canFail(rows) || subquery.operands.stream().anyMatch(Effects::canFail))) {
            return test(subquery, rows, operand -> value(operand, guard));
        }
        return joins.gated(guard, gate -> test(subquery, gate.around(rows), gate::around));
    }

    private RexNode test(RexSubQuery subquery, RelNode rows, UnaryOperator<RexNode> operands) {
        List<RexNode> comparisons = comparisons(subquery, rows, operands);
        return subquery.type.isNullable() ? threeValued(rows, comparisons) : exists(rows, comparisons);
    }

    /** It is not left to the engine if that can be helped, as one that decorrelates may run it for every row. */
    private RexNode scalarInBranch(RelNode rows, Guard guard) {
        if (rows instanceof Project select && failsOnlyInItsValue(select)) {
            return joins.scalarInPlace(select);
        }
        RexNode harmless = Gate.canFail(rows) ? null : joins.attempt(() -> joins.scalar(rows, false));
        return harmless != null ? computed(harmless) : joins.gated(guard, gate -> computed(gatedScalar(rows, gate)));
    }

    /** Where the gate cannot be lifted from within the subquery, it still keeps a second row from being an error. */
    private RexNode gatedScalar(RelNode rows, Gate gate) {
        RexNode value = joins.attempt(() -> joins.scalar(gate.around(rows), true));
        return value != null ? value : joins.scalar(Plans.filter(rows, List.of(gate.taken())), true);
    }

    /**
     * Pushed down in a condition, {@code sum(a) / sum(b)} would run on groups that no outer row matches. And Calcite
     * allows no OR directly inside another.
     */
    private RexNode computed(RexNode value) {
        return Effects.canFail(value) || value.isA(CONNECTIVES) ? joins.compute(value) : value;
    }

    private RexNode typedAs(RexSubQuery subquery, RexNode value) {
        return value.getType().equals(subquery.type) ? value : builder.makeAbstractCast(subquery.type, value, false);
    }

    /** TRUE if some row passes the comparisons, else UNKNOWN if some row might, else FALSE. */
    private RexNode threeValued(RelNode rows, List<RexNode> comparisons) {
        if (markJoins && !joins.isCorrelated(rows)) {
            return joins.mark(rows, Conjuncts.and(builder, comparisons));
        }
        RexNode passes = exists(SecondCopy.of(rows), comparisons);
        RexNode might = comparisons.size() == 1
                ? meetsNull(rows, (RexCall) comparisons.get(0))
                : exists(rows, notFalse(comparisons));
        RexNode unknown = builder.makeNullLiteral(passes.getType());
        return builder.makeCall(
                unknown.getType(),
                SqlStdOperatorTable.CASE,
                List.of(passes, builder.makeLiteral(true), might, unknown, builder.makeLiteral(false)));
    }

    /** Whether one comparison is UNKNOWN for some row. Counting the NULLs avoids a join without keys. */
    private RexNode meetsNull(RelNode rows, RexCall comparison) {
        RelNode counts = Plans.aggregate(
                rows,
                ImmutableBitSet.of(),
                List.of(
                        Plans.call(SqlStdOperatorTable.COUNT, rows, false),
                        Plans.call(SqlStdOperatorTable.COUNT, rows, false, 0)));
        RexNode all = Plans.column(counts, 0);
        RexNode absent = builder.makeCall(SqlStdOperatorTable.IS_NULL, comparison.operands.get(0));
        RexNode meets = Conjuncts.or(
                builder,
                List.of(
                        builder.makeCall(SqlStdOperatorTable.GREATER_THAN, all, Plans.column(counts, 1)),
                        Conjuncts.and(builder, List.of(absent, isPositive(all)))));
        return joins.scalar(Plans.project(counts, List.of(meets)), false);
    }

    /** Counts the rows that pass: by key if they are compared by equality, which any engine does with hash tables. */
    private RexNode exists(RelNode rows, List<RexNode> comparisons) {
        RelNode passing = Plans.filter(rows, comparisons);
        if (markJoins && !joins.isCorrelated(rows) && !comparisons.isEmpty()) {
            return builder.makeCall(SqlStdOperatorTable.IS_TRUE, joins.mark(rows, Conjuncts.and(builder, comparisons)));
        }
        RelNode count = Plans.aggregate(
                passing, ImmutableBitSet.of(), List.of(Plans.call(SqlStdOperatorTable.COUNT, passing, false)));
        return isPositive(joins.scalar(count, false));
    }

    private RexNode isPositive(RexNode count) {
        return builder.makeCall(SqlStdOperatorTable.GREATER_THAN, count, builder.makeZeroLiteral(count.getType()));
    }

    /** The tests of IN or SOME, as conditions on the subquery's rows; none for EXISTS. */
    private List<RexNode> comparisons(RexSubQuery subquery, RelNode rows, UnaryOperator<RexNode> operands) {
        SqlOperator operator = subquery.op instanceof SqlQuantifyOperator some
                ? RelOptUtil.op(some.comparisonKind, some)
                : SqlStdOperatorTable.EQUALS;
        CannotDecorrelate.unless(operator != subquery.op);
        List<RexNode> comparisons = new ArrayList<>();
        for (RexNode operand : subquery.operands) {
            CannotDecorrelate.unless(!operand.getType().isStruct());
            comparisons.add(builder.makeCall(
                    operator, joins.correlated(operands.apply(operand)), Plans.column(rows, comparisons.size())));
        }
        return comparisons;
    }

    private List<RexNode> notFalse(List<RexNode> comparisons) {
        return comparisons.stream()
                .map(test ->
                        test.getType().isNullable() ? builder.makeCall(SqlStdOperatorTable.IS_NOT_FALSE, test) : test)
                .toList();
    }

    private RelNode planOf(RexSubQuery subquery) {
        CannotDecorrelate.unless(inScope.containsAll(RelOptUtil.getVariablesUsed(subquery.rel)));
        return nested.apply(subquery.rel);
    }

    private static boolean isTest(RexSubQuery subquery) {
        return subquery.isA(SqlKind.EXISTS) || subquery.isA(SqlKind.IN) || subquery.isA(SqlKind.SOME);
    }

    private static boolean failsOnlyInItsValue(Project select) {
        RexNode value = select.getProjects().get(0);
        return Effects.canFail(value)
                && !value.isA(CONNECTIVES)
                && Proofs.hasOneRow(select)
                && !Gate.canFail(select.getInput());
    }
}
