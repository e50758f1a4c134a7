package dev.reckon.spark.sql;

import dev.reckon.engine.backend.sql.Call;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Calls that make or take arrays. */
final class ArrayCalls {
    private ArrayCalls() {}

    static @Nullable String write(Call call) {
        return switch (call.kind()) {
            case ARRAY_VALUE_CONSTRUCTOR -> call.renamed("ARRAY");
            case ITEM -> call.fill("GET({0}, CAST({1} AS INTEGER) - 1)");
            case SOME, ALL ->
                call.fill("%s({1}, element -> {0} %s element)"
                        .formatted(
                                call.kind() == SqlKind.SOME ? "EXISTS" : "FORALL",
                                ((SqlQuantifyOperator) call.rex().op).comparisonKind.sql));
            default ->
                switch (call.name()) {
                    case "CARDINALITY" -> call.renamed("SIZE");
                    case "ARRAY_TO_STRING" -> call.fill("ARRAY_JOIN(CAST({0} AS ARRAY<STRING>), {1})");
                    case "STRING_TO_ARRAY" -> call.operands().size() == 2 ? split(call) : null;
                    case "GENERATE_SERIES" -> series(call);
                    default -> null;
                };
        };
    }

    private static String split(Call call) {
        String separator = Conversions.replace("{1}", "[^\\pL\\pN]", "\\\\$0");
        return call.typed("CASE WHEN {0} IS NULL OR {1} IS NULL THEN NULL WHEN {0} = '' THEN ARRAY()"
                + " WHEN {1} = '' THEN ARRAY({0}) ELSE SPLIT({0}, " + separator + ") END");
    }

    /** SEQUENCE fails where the step leads away from the end, and adds multiples of the step to the start. */
    private static String series(Call call) {
        if (SqlTypeUtil.isNumeric(call.type(0))) {
            return call.typed("IF({0} <> {1} AND ({0} < {1}) <> (%1$s > 0), ARRAY(), SEQUENCE({0}, {1}, %1$s))"
                    .formatted(call.operands().size() == 3 ? "{2}" : "1"));
        }
        String steps =
                "IF(%1$s <> %2$s AND (%1$s < %2$s) <> (%1$s < %1$s + %3$s), ARRAY(), SEQUENCE(%1$s, %2$s + %3$s, %3$s))";
        String from = Conversions.timestamp(call.operand(0), call.type(0));
        String to = Conversions.timestamp(call.operand(1), call.type(1));
        String step = call.operand(2);
        // Each month is added to the date before it, so a short month shifts all that follow.
        String moments = SqlTypeName.YEAR_INTERVAL_TYPES.contains(call.type(2).getSqlTypeName())
                ? "AGGREGATE(%1$s, ARRAY(%2$s), (sofar, unused) -> ARRAY_APPEND(sofar, ELEMENT_AT(sofar, -1) + %3$s))"
                        .formatted(steps.formatted(from, to, step), from, step)
                : steps.formatted(from, to, step);
        return SparkDialect.SPARK.cast(
                "FILTER(%1$s, moment -> IF(%2$s < %2$s + %4$s, moment <= %3$s, moment >= %3$s))"
                        .formatted(moments, from, to, step),
                call.type());
    }
}
