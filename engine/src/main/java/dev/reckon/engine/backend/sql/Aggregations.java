package dev.reckon.engine.backend.sql;

import java.util.List;
import org.apache.calcite.sql.type.SqlTypeName;

/** Writes the aggregate and window functions that engines spell alike. */
final class Aggregations {
    private Aggregations() {}

    static String write(Aggregation call, Dialect dialect) {
        String own = dialect.aggregate(call);
        if (own != null) {
            return own;
        }
        return switch (call.function().getKind()) {
            case COUNT -> count(call, dialect);
            case MIN, MAX, FIRST_VALUE, LAST_VALUE, NTH_VALUE, ANY_VALUE -> call.apply(sameTyped(call));
            case ROW_NUMBER, RANK, DENSE_RANK -> call.apply(call.name());
            case SUM -> sum(call, dialect);
            case SUM0 -> "COALESCE(" + sum(call, dialect) + ", " + dialect.cast("0", call.type()) + ")";
            case COUNTIF -> call.over(call.arguments().getFirst(), List.of()).count();
            // The count makes it an aggregate, so that it gives one row where there is no GROUP BY.
            case LITERAL_AGG ->
                "CASE WHEN COUNT(*) >= 0 THEN " + call.arguments().getFirst() + " END";
            case LISTAGG, STRING_AGG -> call.apply("STRING_AGG", withSeparator(call.arguments()));
            case PERCENTILE_CONT, PERCENTILE_DISC -> dialect.cast(orderedSet(call), call.type());
            default -> dialect.cast(call.apply(Functions.checkedName(call.name(), dialect)), call.type());
        };
    }

    private static String count(Aggregation call, Dialect dialect) {
        if (call.arguments().isEmpty()) {
            return call.count();
        }
        if (call.function().getName().equals("REGR_COUNT")) {
            return dialect.cast(call.apply("REGR_COUNT"), call.type());
        }
        if (call.arguments().size() == 1) {
            return call.apply("COUNT");
        }
        String complete = String.join(" IS NOT NULL AND ", call.arguments()) + " IS NOT NULL";
        return call.apply(
                "COUNT",
                List.of("CASE WHEN " + complete + " THEN ROW(" + String.join(", ", call.arguments()) + ") END"));
    }

    /** EVERY, SOME and BOOL_AND are kinds of MIN and MAX to Calcite, but PostgreSQL has no MIN of booleans. */
    private static String sameTyped(Aggregation call) {
        boolean logical = call.type().getSqlTypeName() == SqlTypeName.BOOLEAN;
        return switch (call.function().getKind()) {
            case MIN -> logical ? "BOOL_AND" : "MIN";
            case MAX -> logical ? "BOOL_OR" : "MAX";
            default -> call.name();
        };
    }

    private static String sum(Aggregation call, Dialect dialect) {
        SqlTypeName argument = call.argumentTypes().getFirst().getSqlTypeName();
        if (argument == SqlTypeName.REAL) {
            // PostgreSQL would add in single precision.
            String precise = "CAST(" + call.arguments().getFirst() + " AS DOUBLE PRECISION)";
            return dialect.cast(call.apply("SUM", List.of(precise)), call.type());
        }
        boolean keepsType = (argument == SqlTypeName.DECIMAL || argument == SqlTypeName.DOUBLE)
                && argument == call.type().getSqlTypeName()
                && call.argumentTypes().getFirst().getScale() == call.type().getScale();
        return keepsType ? call.apply("SUM") : dialect.cast(call.apply("SUM"), call.type());
    }

    private static List<String> withSeparator(List<String> arguments) {
        return arguments.size() == 1 ? List.of(arguments.getFirst(), "','") : arguments;
    }

    private static String orderedSet(Aggregation call) {
        return call.withinGroup(call.name() + "(" + call.arguments().getFirst() + ")", call.order());
    }
}
