package dev.reckon.engine.backend.sql;

import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Writes calls on dates, times and intervals. */
final class Times {
    private Times() {}

    static String arithmetic(Call call, String operator) {
        if (SqlTypeUtil.isDatetime(call.type(0)) && SqlTypeUtil.isInterval(call.type())) {
            return difference(call);
        }
        // A date plus an interval is a timestamp to the engine, and a date to Calcite.
        return call.typed("{0} " + operator + " {1}");
    }

    private static String difference(Call call) {
        String later = point(call.operand(0), call.type(0));
        String earlier = point(call.operand(1), call.type(1));
        if (!Intervals.isMonths(call.type())) {
            return "(" + later + " - " + earlier + ")";
        }
        String months = Intervals.count("AGE(" + later + ", " + earlier + ")", call.type());
        return "(" + months + " * INTERVAL '1 month')";
    }

    private static String point(String sql, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case DATE -> "CAST(" + sql + " AS TIMESTAMP)";
            case TIME -> "(DATE '1970-01-01' + " + sql + ")";
            default -> sql;
        };
    }

    /** Calcite reads an interval as its months or milliseconds, and the other way round. */
    static String reinterpret(Call call) {
        if (SqlTypeUtil.isInterval(call.type(0)) && !SqlTypeUtil.isInterval(call.type())) {
            String count = Intervals.count(call.operand(0), call.type(0));
            return Intervals.isMonths(call.type(0)) ? count : "CAST(TRUNC(" + count + " / 1000.0) AS BIGINT)";
        }
        if (SqlTypeUtil.isInterval(call.type()) && !SqlTypeUtil.isInterval(call.type(0))) {
            return call.fill(
                    Intervals.isMonths(call.type())
                            ? "({0} * INTERVAL '1 month')"
                            : "({0} * INTERVAL '1 millisecond')");
        }
        return call.widened(0);
    }

    static String extract(Call call, String unit, String value) {
        String part = "DATE_PART(" + unit(unit) + ", " + value + ")";
        boolean fractional = unit.toUpperCase(Locale.ROOT).matches(".*(SECOND|EPOCH).*");
        return call.dialect()
                .cast(fractional && SqlTypeUtil.isIntType(call.type()) ? "FLOOR(" + part + ")" : part, call.type());
    }

    static String truncate(Call call, String unit, String value) {
        return call.dialect().cast("DATE_TRUNC(" + unit(unit) + ", " + value + ")", call.type());
    }

    /** FLOOR or CEIL to a unit of time. */
    static String round(Call call) {
        String unit = call.operand(1);
        if (call.kind() == SqlKind.FLOOR) {
            return truncate(call, unit, call.operand(0));
        }
        String step = unit.equals("QUARTER") ? "3 MONTH" : "1 " + unit;
        return call.typed("DATE_TRUNC(%s, {0} - INTERVAL '1 microsecond') + INTERVAL '%s'".formatted(unit(unit), step));
    }

    /** A unit comes as a flag's bare word, or as a string expression. */
    private static String unit(String unit) {
        return unit.chars().allMatch(Character::isLetter) ? "'" + unit.toLowerCase(Locale.ROOT) + "'" : unit;
    }
}
