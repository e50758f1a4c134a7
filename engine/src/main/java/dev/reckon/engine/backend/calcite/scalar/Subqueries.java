package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.scalar.Environment.Subplan;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.engine.error.ReckonException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;

/** Subqueries, evaluated for each row just as SQL defines them. That makes them a check on every rewrite. */
public final class Subqueries {
    private Subqueries() {}

    /**
     * A field of a scalar subquery's row, or NULL if it has none.
     *
     * @throws ReckonException if it has several
     */
    public static @Nullable Object only(List<Object[]> rows, int field) {
        if (rows.size() > 1) {
            throw new ReckonException("A subquery used as an expression gave more than one row");
        }
        return rows.isEmpty() ? null : rows.getFirst()[field];
    }

    static Scalar compile(RexSubQuery subquery, List<Scalar> operands, Subplan plan) {
        return switch (subquery.getKind()) {
            case EXISTS -> (row, outer) -> !plan.rows(row, outer).isEmpty();
            case UNIQUE -> (row, outer) -> isUnique(plan.rows(row, outer));
            case SCALAR_QUERY -> (row, outer) -> only(plan.rows(row, outer), 0);
            case ARRAY_QUERY_CONSTRUCTOR, MULTISET_QUERY_CONSTRUCTOR ->
                (row, outer) ->
                        plan.rows(row, outer).stream().map(Subqueries::value).toList();
            case IN -> quantified(subquery, SqlKind.EQUALS, true, operands, plan);
            case SOME, ALL ->
                quantified(
                        subquery,
                        ((SqlQuantifyOperator) subquery.op).comparisonKind,
                        subquery.getKind() == SqlKind.SOME,
                        operands,
                        plan);
            default -> throw new ReckonException("The calcite engine cannot run a subquery of " + subquery.op);
        };
    }

    /** SOME is decided by a comparison that is true, and ALL by one that is false. */
    private static Scalar quantified(
            RexSubQuery subquery, SqlKind comparison, boolean decisive, List<Scalar> operands, Subplan plan) {
        RelDataType rowType = subquery.rel.getRowType();
        RelDataType left =
                operands.size() > 1 ? rowType : subquery.operands.getFirst().getType();
        RelDataType right = rowType.getFieldCount() > 1
                ? rowType
                : rowType.getFieldList().getFirst().getType();
        var compare = Comparisons.of(comparison, left, right);
        return (row, outer) -> {
            Object sought = value(Scalar.evaluateAll(operands, row, outer));
            boolean unknown = false;
            for (Object[] candidate : plan.rows(row, outer)) {
                Boolean truth = compare.apply(sought, value(candidate));
                if (truth == null) {
                    unknown = true;
                } else if (truth == decisive) {
                    return truth;
                }
            }
            return unknown ? null : !decisive;
        };
    }

    private static @Nullable Object value(Object[] row) {
        return row.length == 1 ? row[0] : Arrays.asList(row);
    }

    private static boolean isUnique(List<Object[]> rows) {
        List<@Nullable Object> complete = new ArrayList<>();
        for (Object[] row : rows) {
            if (Arrays.stream(row).allMatch(Objects::nonNull)) {
                complete.add(Order.key(Arrays.asList(row)));
            }
        }
        return complete.stream().distinct().count() == complete.size();
    }
}
