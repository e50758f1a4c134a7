package dev.reckon.spark.sql;

import dev.reckon.engine.backend.sql.Call;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Division, rounding, and the functions for which Spark gives NULL or NaN where it should fail. */
final class NumberCalls {
    /** From here on every double is whole. Spark's FLOOR and CEIL give a BIGINT, which holds all below it. */
    private static final String WHOLE_DOUBLES = "4503599627370496";

    private NumberCalls() {}

    static @Nullable String write(Call call) {
        if (call.kind() == SqlKind.DIVIDE || call.kind() == SqlKind.CHECKED_DIVIDE) {
            return call.typed(SqlTypeUtil.isIntType(call.type()) ? "{0} DIV {1}" : "{0} / {1}");
        }
        return switch (call.name()) {
            case "FLOOR", "CEIL" -> isFloat(call) ? call.typed(whole(call.name(), "{0}")) : call.renamed(call.name());
            case "SIGN" -> call.typed(isFloat(call) ? "SIGN(NANVL({0}, 0))" : "SIGN({0})");
            case "ROUND" -> round(call);
            case "TRUNCATE" -> truncate(call);
            case "SQRT" -> unless(call, "{0} < 0", "the square root of a negative number", "SQRT({0})");
            case "LN", "LOG10" -> logarithm(call, "{0} <= 0", call.name() + "({0})");
            case "LOG" ->
                call.operands().size() == 1
                        ? logarithm(call, "{0} <= 0", "LOG10({0})")
                        : logarithm(call, "{0} <= 0 OR {1} <= 0", "LOG10({1}) / LOG10({0})");
            case "ASIN", "ACOS" ->
                unless(
                        call,
                        "ABS({0}) > 1 AND NOT ISNAN({0})",
                        call.name() + " outside -1 to 1",
                        call.name() + "({0})");
            default -> null;
        };
    }

    private static String round(Call call) {
        if (!isFloat(call)) {
            return call.renamed("ROUND");
        }
        return call.typed(call.operands().size() == 1 ? "RINT({0})" : toPlaces(scaled -> "ROUND(" + scaled + ", 0)"));
    }

    private static String truncate(Call call) {
        boolean toWhole = call.operands().size() == 1;
        if (!isFloat(call)) {
            return call.typed("IF({0} < 0, CEIL({0}, %1$s), FLOOR({0}, %1$s))".formatted(toWhole ? "0" : "{1}"));
        }
        UnaryOperator<String> cut = x -> "IF(%s < 0, %s, %s)".formatted(x, whole("CEIL", x), whole("FLOOR", x));
        return call.typed(toWhole ? cut.apply("{0}") : toPlaces(cut));
    }

    /** A float is scaled as a float, where Spark would round its decimal digits. */
    private static String toPlaces(UnaryOperator<String> toWhole) {
        return "CASE WHEN {1} < 0 THEN %s * POWER(10, - {1}) WHEN ABS({0}) >= %s THEN {0} ELSE %s / POWER(10, {1}) END"
                .formatted(
                        toWhole.apply("({0} / POWER(10, - {1}))"),
                        WHOLE_DOUBLES,
                        toWhole.apply("({0} * POWER(10, {1}))"));
    }

    private static String whole(String function, String number) {
        return "IF(ABS(%2$s) < %3$s, CAST(%1$s(%2$s) AS DOUBLE), %2$s)".formatted(function, number, WHOLE_DOUBLES);
    }

    private static String logarithm(Call call, String undefined, String template) {
        return unless(call, undefined, "the logarithm of zero or a negative number", template);
    }

    private static String unless(Call call, String undefined, String what, String template) {
        return call.typed("IF(%s, RAISE_ERROR('Cannot take %s'), %s)".formatted(undefined, what, template));
    }

    private static boolean isFloat(Call call) {
        return SqlTypeUtil.isApproximateNumeric(call.type(0));
    }
}
