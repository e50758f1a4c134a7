package dev.reckon.spark.sql;

import static dev.reckon.spark.sql.SparkDialect.SPARK;

import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.error.ReckonException;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Calls on dates, times and intervals. Dates and times are worked on as timestamps. */
final class TimeCalls {
    private static final Set<String> TRUNCATED_UNITS =
            Set.of("YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND");

    private TimeCalls() {}

    static @Nullable String write(Call call) {
        boolean temporal = SqlTypeUtil.isDatetime(call.type()) || SqlTypeUtil.isInterval(call.type());
        return switch (call.kind()) {
            case PLUS, CHECKED_PLUS -> temporal ? sum(call, " + ") : null;
            case MINUS, CHECKED_MINUS -> temporal ? sum(call, " - ") : null;
            case FLOOR -> temporal ? truncate(call, 0, 1) : null;
            case CEIL -> temporal ? ceiling(call) : null;
            case EXTRACT -> extract(call);
            case REINTERPRET -> reinterpret(call);
            default ->
                switch (call.name()) {
                    case "DATE_PART" -> extract(call);
                    case "DATE_TRUNC" ->
                        SqlTypeUtil.isDatetime(call.type(0)) ? truncate(call, 0, 1) : truncate(call, 1, 0);
                    case "UNIX_MICROS" -> micros(call.operand(0), call.type(0));
                    case "TIMESTAMP_MICROS" -> call.renamed("TIMESTAMP_MICROS");
                    case "DATE_BIN" -> bin(call);
                    case "TO_CHAR" -> FormatCalls.format(call);
                    case "TO_DATE", "TO_TIMESTAMP" -> FormatCalls.parse(call);
                    case "LOCALTIMESTAMP" -> "LOCALTIMESTAMP()";
                    case "LOCALTIME" -> call.typed("CURRENT_TIME");
                    default -> null;
                };
        };
    }

    private static String sum(Call call, String operator) {
        String left = widened(call, 0);
        String right = widened(call, 1);
        if (SqlTypeUtil.isDatetime(call.type())) {
            return Conversions.fromTimestamp(left + operator + right, call.type());
        }
        return SqlTypeUtil.isDatetime(call.type(0)) && isMonths(call.type())
                ? "MAKE_YM_INTERVAL(0, CAST(TIMESTAMPDIFF(MONTH, %s, %s) AS INTEGER))".formatted(right, left)
                : SPARK.cast(left + operator + right, call.type());
    }

    private static String widened(Call call, int operand) {
        return SqlTypeUtil.isInterval(call.type(operand))
                ? call.operand(operand)
                : Conversions.timestamp(call.operand(operand), call.type(operand));
    }

    private static String truncate(Call call, int value, int unit) {
        return Conversions.fromTimestamp(floor(unit(call, unit), widened(call, value)), call.type());
    }

    private static String ceiling(Call call) {
        String unit = unit(call, 1);
        String before = floor(unit, widened(call, 0) + " - INTERVAL 1 MICROSECOND");
        return Conversions.fromTimestamp("TIMESTAMPADD(%s, 1, %s)".formatted(unit, before), call.type());
    }

    private static String floor(String unit, String timestamp) {
        if (!TRUNCATED_UNITS.contains(unit)) {
            throw unknown(unit);
        }
        return "DATE_TRUNC('" + unit + "', " + timestamp + ")";
    }

    private static String bin(Call call) {
        String at = micros(call.operand(1), call.type(1));
        return Conversions.fromTimestamp(
                "TIMESTAMP_MICROS(%1$s - PMOD(%1$s - %2$s, %3$s DIV INTERVAL 1 MICROSECOND))"
                        .formatted(at, micros(call.operand(2), call.type(2)), call.operand(0)),
                call.type());
    }

    private static String extract(Call call) {
        String unit = unit(call, 0);
        String part = SqlTypeUtil.isInterval(call.type(1))
                ? partOfInterval(unit, call.operand(1), call.type(1))
                : partOfMoment(unit, call.operand(1), call.type(1));
        boolean fractional = unit.endsWith("SECOND") || unit.equals("EPOCH");
        return SPARK.cast(fractional && SqlTypeUtil.isIntType(call.type()) ? "FLOOR(" + part + ")" : part, call.type());
    }

    private static String partOfMoment(String unit, String sql, RelDataType type) {
        String at = Conversions.timestamp(sql, type);
        String day = SqlTypeUtil.isDate(type) ? sql : at;
        return switch (unit) {
            case "MILLENNIUM" -> "CEIL(YEAR(" + day + ") / 1000)";
            case "CENTURY" -> "CEIL(YEAR(" + day + ") / 100)";
            case "DECADE" -> "FLOOR(YEAR(" + day + ") / 10)";
            case "ISOYEAR" -> field("YEAROFWEEK", day);
            case "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "DOY" -> field(unit, day);
            case "DOW" -> field("DOW", day) + " - 1";
            case "ISODOW" -> field("DOW_ISO", day);
            case "EPOCH" -> micros(sql, type) + " * 0.000001";
            default -> partOfDay(unit, at);
        };
    }

    private static String partOfInterval(String unit, String sql, RelDataType type) {
        String whole = SPARK.cast(sql, type);
        boolean ofMonths = unit.equals("YEAR") || unit.equals("MONTH");
        if (unit.equals("EPOCH") && !isMonths(type)) {
            return seconds(sql);
        }
        if (ofMonths || unit.equals("DAY")) {
            return ofMonths == isMonths(type) ? field(unit, whole) : "IF(" + sql + " IS NULL, NULL, 0)";
        }
        return partOfDay(unit, whole);
    }

    private static String partOfDay(String unit, String sql) {
        return switch (unit) {
            case "HOUR", "MINUTE", "SECOND" -> field(unit, sql);
            case "MILLISECOND" -> field("SECOND", sql) + " * 1000";
            case "MICROSECOND" -> field("SECOND", sql) + " * 1000000";
            default -> throw unknown(unit);
        };
    }

    /** Calcite reads an interval as its months or milliseconds, and the other way round. */
    private static String reinterpret(Call call) {
        if (SqlTypeUtil.isInterval(call.type(0)) == SqlTypeUtil.isInterval(call.type())) {
            return call.widened(0);
        }
        if (SqlTypeUtil.isInterval(call.type())) {
            return call.typed("{0} * INTERVAL 1 " + (isMonths(call.type()) ? "MONTH" : "MILLISECOND"));
        }
        return call.fill(isMonths(call.type(0)) ? "({0} DIV INTERVAL 1 MONTH)" : "({0} DIV INTERVAL 1 MILLISECOND)");
    }

    private static String field(String unit, String sql) {
        return "EXTRACT(" + unit + " FROM " + sql + ")";
    }

    /** A date or time as its microseconds since 1970. */
    static String micros(String sql, RelDataType type) {
        return "UNIX_MICROS(CAST(" + Conversions.timestamp(sql, type) + " AS TIMESTAMP_LTZ))";
    }

    private static String seconds(String interval) {
        return "CAST(CAST(" + interval + " AS INTERVAL SECOND) AS DECIMAL(19, 6))";
    }

    private static boolean isMonths(RelDataType interval) {
        return SqlTypeName.YEAR_INTERVAL_TYPES.contains(interval.getSqlTypeName());
    }

    /** A unit comes as a flag, or as a string that may be plural. */
    private static String unit(Call call, int operand) {
        return TextCalls.literal(call, operand).toUpperCase(Locale.ROOT).replaceFirst("S$", "");
    }

    private static ReckonException unknown(String unit) {
        return SPARK.unsupported("the unit of time '" + unit.toLowerCase(Locale.ROOT) + "' here");
    }
}
