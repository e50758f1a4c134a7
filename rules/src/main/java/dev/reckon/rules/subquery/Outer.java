package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** The rows for each of which a subquery runs, and the columns of them that it reads through correlation variables. */
final class Outer {
    private final RelNode rows;
    private final Set<CorrelationId> variables;
    private final RelNode subquery;
    private final boolean exactStrings;
    private final SortedMap<Integer, RexNode> references = new TreeMap<>();

    /**
     * The outer side of one subquery.
     *
     * @param joined the rows, with the columns that earlier subqueries added
     * @param base the same rows, or more of them, without those columns
     */
    Outer(RelNode joined, RelNode base, Set<CorrelationId> variables, RelNode subquery, boolean exactStrings) {
        this.variables = variables;
        this.subquery = subquery;
        this.exactStrings = exactStrings;
        PlanSearch.anyExpression(subquery, part -> {
            if (isReference(part)) {
                references.put(columnOf(part), part);
            }
            return false;
        });
        references.forEach((column, reference) -> CannotDecorrelate.unless(column < Plans.width(joined)
                && SqlTypeUtil.equalSansNullability(
                        reference.getType(), Plans.column(joined, column).getType())));
        this.rows = references.tailMap(Plans.width(base)).isEmpty() ? base : joined;
    }

    boolean isReadBy(RexNode expression) {
        return Expressions.any(expression, this::isReference);
    }

    boolean isReadBy(RelNode plan) {
        return !references.isEmpty() && PlanSearch.anyExpression(plan, this::isReference);
    }

    /** One reference to each column of the {@link #domain}. */
    List<RexNode> references() {
        return List.copyOf(references.values());
    }

    /** Each combination of the values that the subquery reads, once. This is a second copy of the outer plan. */
    RelNode domain() {
        CannotDecorrelate.unless(
                !references.isEmpty() && references.values().stream().noneMatch(this::mayTellEqualValuesApart));
        return Plans.aggregate(SecondCopy.of(rows), ImmutableBitSet.of(references.keySet()), List.of());
    }

    /** The expression over a join of the outer rows, on the left, with the rows that it was written for. */
    RexNode overJoin(RexNode expression, RelNode left) {
        return overRows(Columns.shift(expression, Plans.width(left)), left);
    }

    /** The expression with its references read from a plan that has the outer rows' columns at its front. */
    RexNode overRows(RexNode expression, RelNode plan) {
        return resolve(expression, column -> Plans.column(plan, column));
    }

    /** The expression with its references read from a plan that holds the domain's columns from some position on. */
    RexNode overDomain(RexNode expression, RelNode plan, int firstColumn) {
        return resolve(
                expression,
                column -> Plans.column(
                        plan, firstColumn + references.headMap(column).size()));
    }

    /** The domain holds one of the values that are equal, and the subquery's result for it stands for all. */
    private boolean mayTellEqualValuesApart(RexNode reference) {
        return (SqlTypeUtil.isCharacter(reference.getType()) && !exactStrings)
                || (hasSpellings(reference) && PlanSearch.anyExpression(subquery, Outer::showsSpelling));
    }

    private static boolean showsSpelling(RexNode expression) {
        return expression instanceof RexCall call
                && (call.op == SqlStdOperatorTable.ATAN2 || SqlTypeUtil.isCharacter(call.type))
                && call.operands.stream().anyMatch(Outer::hasSpellings);
    }

    /** Such as 0.0 and -0.0, or PostgreSQL's 1.0 and 1.00. */
    private static boolean hasSpellings(RexNode value) {
        return SqlTypeUtil.isNumeric(value.getType()) && !SqlTypeUtil.isIntType(value.getType());
    }

    private RexNode resolve(RexNode expression, IntFunction<RexNode> outerColumn) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                return isReference(access) ? outerColumn.apply(columnOf(access)) : super.visitFieldAccess(access);
            }
        });
    }

    private boolean isReference(RexNode expression) {
        return expression instanceof RexFieldAccess access
                && access.getReferenceExpr() instanceof RexCorrelVariable variable
                && variables.contains(variable.id);
    }

    private static int columnOf(RexNode reference) {
        return ((RexFieldAccess) reference).getField().getIndex();
    }
}
