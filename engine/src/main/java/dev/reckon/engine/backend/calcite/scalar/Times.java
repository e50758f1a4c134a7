package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.calcite.value.Numbers;
import dev.reckon.engine.backend.sql.Intervals;
import dev.reckon.engine.error.ReckonException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Dates, times and intervals, to the microsecond. Calcite's generated code stops at milliseconds. */
final class Times {
    private static final int MICROSECOND_DIGITS = 6;

    private Times() {}

    static @Nullable Scalar compile(Call call) {
        boolean temporal = SqlTypeUtil.isDatetime(call.type()) || SqlTypeUtil.isInterval(call.type());
        return switch (call.rex().getKind()) {
            case PLUS, CHECKED_PLUS -> temporal ? sum(call, 1) : null;
            case MINUS, CHECKED_MINUS -> temporal ? sum(call, -1) : null;
            case TIMES, CHECKED_TIMES ->
                temporal ? call.strict(v -> length(exact(v[0]).multiply(exact(v[1])), call.type())) : null;
            case DIVIDE, CHECKED_DIVIDE ->
                temporal
                        ? call.strict(v -> length(exact(v[0]).divide(exact(v[1]), MathContext.DECIMAL128), call.type()))
                        : null;
            case MINUS_PREFIX, CHECKED_MINUS_PREFIX ->
                temporal ? call.operand(0).then(span -> Math.negateExact((Long) span)) : null;
            case FLOOR, CEIL -> SqlTypeUtil.isDatetime(call.type()) ? round(call, 0, 1) : null;
            case EXTRACT -> extract(call);
            case REINTERPRET -> reinterpret(call);
            default ->
                switch (call.rex().op.getName()) {
                    case "DATE_BIN" ->
                        call.strict(v -> (Long) v[1] - Math.floorMod((Long) v[1] - (Long) v[2], (Long) v[0]));
                    case "DATE_PART" -> extract(call);
                    // Calcite's own counts other days than the engines do.
                    case "AGE" -> throw new ReckonException("The calcite engine has age() only inside extract()");
                    case "TO_CHAR" -> TimeText.compile(call);
                    case "UNIX_MICROS" -> call.operand(0).then(time -> Datums.micros((Long) time, call.type(0)));
                    case "TIMESTAMP_MICROS" -> call.operand(0);
                    case "DATE_TRUNC" -> SqlTypeUtil.isDatetime(call.type(0)) ? round(call, 0, 1) : round(call, 1, 0);
                    default -> null;
                };
        };
    }

    private static BigDecimal exact(Object number) {
        return Numbers.exact((Number) number);
    }

    /** The other engines make days of a part of a month, for which this interval has no room. */
    private static long length(BigDecimal count, RelDataType interval) {
        if (Intervals.isMonths(interval) && count.stripTrailingZeros().scale() > 0) {
            throw new ReckonException("The calcite engine has no fractions of a month");
        }
        return count.toBigInteger().longValueExact();
    }

    private static Scalar sum(Call call, int sign) {
        RelDataType type = call.type();
        if (SqlTypeUtil.isInterval(type)) {
            return call.operand(0).with(call.operand(1), (a, b) -> {
                long left = Datums.micros((Long) a, call.type(0));
                long right = Datums.micros((Long) b, call.type(1));
                return SqlTypeUtil.isDatetime(call.type(0)) && Intervals.isMonths(type)
                        ? ChronoUnit.MONTHS.between(Datums.dateTime(right), Datums.dateTime(left))
                        : Math.addExact(left, sign * right);
            });
        }
        int point = SqlTypeUtil.isInterval(call.type(0)) ? 1 : 0;
        boolean months = Intervals.isMonths(call.type(1 - point));
        return call.operand(point).with(call.operand(1 - point), (start, span) -> {
            long from = Datums.micros((Long) start, call.type(point));
            long step = sign * (Long) span;
            return Datums.ofMicros(
                    months ? Datums.micros(Datums.dateTime(from).plusMonths(step)) : Math.addExact(from, step), type);
        });
    }

    /** Calcite reads an interval as its months or milliseconds, and the other way round. */
    private static Scalar reinterpret(Call call) {
        RelDataType from = call.type(0);
        if (SqlTypeUtil.isInterval(from) == SqlTypeUtil.isInterval(call.type())) {
            return call.widened(0);
        }
        return call.operand(0)
                .then(value -> SqlTypeUtil.isInterval(from)
                        ? (Object) ((Long) value / (Intervals.isMonths(from) ? 1 : Datums.MILLISECOND))
                        : Datums.of(value, call.type()));
    }

    private static Scalar round(Call call, int point, int unit) {
        boolean up = call.rex().isA(SqlKind.CEIL);
        return call.operand(point).with(call.operand(unit), (value, name) -> {
            LocalDateTime at = Datums.dateTime(Datums.micros((Long) value, call.type(point)));
            LocalDateTime floor = floor(at, unit(name));
            return Datums.ofMicros(
                    Datums.micros(up && floor.isBefore(at) ? next(floor, unit(name)) : floor), call.type());
        });
    }

    private static LocalDateTime floor(LocalDateTime at, String unit) {
        LocalDateTime day = at.truncatedTo(ChronoUnit.DAYS);
        return switch (unit) {
            case "MILLENNIUM" -> day.withDayOfYear(1).minusYears(Math.floorMod(at.getYear(), 1000));
            case "CENTURY" -> day.withDayOfYear(1).minusYears(Math.floorMod(at.getYear(), 100));
            case "DECADE" -> day.withDayOfYear(1).minusYears(Math.floorMod(at.getYear(), 10));
            case "YEAR" -> day.withDayOfYear(1);
            case "QUARTER" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case "MONTH" -> day.withDayOfMonth(1);
            case "WEEK" -> day.with(DayOfWeek.MONDAY);
            default -> at.truncatedTo(step(unit));
        };
    }

    private static LocalDateTime next(LocalDateTime floor, String unit) {
        return unit.equals("QUARTER") ? floor.plusMonths(3) : floor.plus(1, step(unit));
    }

    private static ChronoUnit step(String unit) {
        return switch (unit) {
            case "MILLENNIUM" -> ChronoUnit.MILLENNIA;
            case "CENTURY" -> ChronoUnit.CENTURIES;
            case "MILLISECOND" -> ChronoUnit.MILLIS;
            case "MICROSECOND" -> ChronoUnit.MICROS;
            case "DECADE", "YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND" -> ChronoUnit.valueOf(unit + "S");
            default -> throw unknown(unit);
        };
    }

    private static Scalar extract(Call call) {
        RelDataType from = call.type(1);
        boolean whole = SqlTypeUtil.isIntType(call.type());
        return call.operand(0).with(call.operand(1), (name, value) -> {
            BigDecimal part = SqlTypeUtil.isInterval(from)
                    ? partOfInterval(unit(name), (Long) value, Intervals.isMonths(from))
                    : partOfMoment(unit(name), Datums.micros((Long) value, from));
            return Numbers.as(whole ? part.setScale(0, RoundingMode.FLOOR) : part, call.type());
        });
    }

    private static BigDecimal partOfMoment(String unit, long micros) {
        LocalDateTime at = Datums.dateTime(micros);
        long withinMinute = Math.floorMod(micros, 60 * Datums.SECOND);
        return switch (unit) {
            case "EPOCH" -> BigDecimal.valueOf(micros, MICROSECOND_DIGITS);
            case "SECOND" -> BigDecimal.valueOf(withinMinute, MICROSECOND_DIGITS);
            case "MILLISECOND" -> BigDecimal.valueOf(withinMinute, MICROSECOND_DIGITS / 2);
            case "MICROSECOND" -> BigDecimal.valueOf(withinMinute);
            default -> BigDecimal.valueOf(wholePart(unit, at));
        };
    }

    private static int wholePart(String unit, LocalDateTime at) {
        return switch (unit) {
            case "MILLENNIUM" -> Math.ceilDiv(at.getYear(), 1000);
            case "CENTURY" -> Math.ceilDiv(at.getYear(), 100);
            case "DECADE" -> Math.floorDiv(at.getYear(), 10);
            case "YEAR" -> at.getYear();
            case "ISOYEAR" -> at.get(IsoFields.WEEK_BASED_YEAR);
            case "QUARTER" -> at.get(IsoFields.QUARTER_OF_YEAR);
            case "MONTH" -> at.getMonthValue();
            case "WEEK" -> at.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case "DAY" -> at.getDayOfMonth();
            case "DOY" -> at.getDayOfYear();
            case "DOW" -> at.getDayOfWeek().getValue() % 7;
            case "ISODOW" -> at.getDayOfWeek().getValue();
            case "HOUR" -> at.getHour();
            case "MINUTE" -> at.getMinute();
            default -> throw unknown(unit);
        };
    }

    private static BigDecimal partOfInterval(String unit, long span, boolean isMonths) {
        long months = isMonths ? span : 0;
        long micros = isMonths ? 0 : span;
        return switch (unit) {
            case "YEAR" -> BigDecimal.valueOf(months / 12);
            case "MONTH" -> BigDecimal.valueOf(months % 12);
            case "DAY" -> BigDecimal.valueOf(micros / Datums.DAY);
            case "EPOCH" ->
                partOfMoment(unit, micros + months / 12 * (Datums.DAY * 1461 / 4) + months % 12 * 30 * Datums.DAY);
            case "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND" ->
                partOfMoment(unit, Math.abs(micros)).multiply(BigDecimal.valueOf(Long.signum(micros)));
            default -> throw unknown(unit);
        };
    }

    /** A unit comes as a flag, or as a string that may be plural. */
    private static String unit(Object name) {
        String unit = name.toString().toUpperCase(Locale.ROOT);
        return unit.endsWith("S") ? unit.substring(0, unit.length() - 1) : unit;
    }

    private static ReckonException unknown(String unit) {
        return new ReckonException("'%s' is not a unit of time here".formatted(unit.toLowerCase(Locale.ROOT)));
    }
}
