package dev.reckon.engine.backend.calcite.value;

import dev.reckon.engine.backend.sql.Intervals;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Values;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.IntervalText;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** CAST. */
public final class Casts {
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int GREATEST_PLAIN_EXPONENT = 15;

    private Casts() {}

    /** Whether every datum of one type is the same datum in another. */
    public static boolean isIdentity(RelDataType from, RelDataType to) {
        return SqlTypeUtil.equalSansNullability(from, to) || SqlTypeUtil.isNull(from);
    }

    /**
     * A datum of one type as one of another.
     *
     * @throws ReckonException if it has no counterpart there
     */
    public static @Nullable Object cast(@Nullable Object datum, RelDataType from, RelDataType to) {
        if (datum == null || to.getSqlTypeName() == SqlTypeName.ANY) {
            return datum;
        }
        if (SqlTypeUtil.isCharacter(to)) {
            return cut(text(datum, from), to.getPrecision());
        }
        return switch (datum) {
            case String text -> parse(text, to);
            case Boolean flag -> SqlTypeUtil.isNumeric(to) ? Numbers.as(flag ? 1L : 0L, to) : flag;
            case Long moment
            when SqlTypeUtil.isDatetime(from) && SqlTypeUtil.isDatetime(to) ->
                Datums.ofMicros(Datums.micros(moment, from), to);
            case Long span when Intervals.isInterval(from) && Intervals.isInterval(to) -> span;
            case Long span
            when Intervals.isInterval(from) && SqlTypeUtil.isNumeric(to) -> Numbers.as(span / unit(from), to);
            case Number count
            when SqlTypeUtil.isNumeric(from) && Intervals.isInterval(to) ->
                Numbers.exact(count).multiply(BigDecimal.valueOf(unit(to))).longValue();
            case Number number when SqlTypeUtil.isBoolean(to) -> number.doubleValue() != 0;
            case Number number when SqlTypeUtil.isNumeric(from) && SqlTypeUtil.isNumeric(to) -> Numbers.as(number, to);
            case List<?> parts -> castParts(parts, from, to);
            default -> {
                if (from.getFamily() != to.getFamily()) {
                    throw new ReckonException("The calcite engine cannot cast %s to %s".formatted(from, to));
                }
                yield datum;
            }
        };
    }

    /** A datum as a string, spelled as on DuckDB. */
    public static String text(Object datum, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case DECIMAL -> ((BigDecimal) datum).toPlainString();
            case REAL, FLOAT, DOUBLE -> floatText((Double) datum, type.getSqlTypeName() == SqlTypeName.REAL);
            case DATE -> LocalDate.ofEpochDay((Long) datum).toString();
            case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(Datums.dateTime((Long) datum));
            case TIMESTAMP ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME
                        .format(Datums.dateTime((Long) datum))
                        .replace('T', ' ');
            case BINARY, VARBINARY -> new String(((ByteString) datum).getBytes(), StandardCharsets.UTF_8);
            default ->
                Intervals.isInterval(type)
                        ? intervalText((Long) datum, type)
                        : String.valueOf(Datums.toResult(datum, type));
        };
    }

    private static String intervalText(long length, RelDataType type) {
        List<String> parts = Intervals.isMonths(type)
                ? List.of(counted(length / 12, "year"), counted(length % 12, "month"))
                : List.of(counted(length / Datums.DAY, "day"), clock(length % Datums.DAY));
        return length == 0 ? "00:00:00" : String.join(" ", parts).strip();
    }

    private static String counted(long count, String unit) {
        return count == 0 ? "" : count + " " + unit + (Math.abs(count) == 1 ? "" : "s");
    }

    private static String clock(long micros) {
        return micros == 0
                ? ""
                : (micros < 0 ? "-" : "") + DateTimeFormatter.ISO_LOCAL_TIME.format(Datums.dateTime(Math.abs(micros)));
    }

    private static String floatText(double value, boolean real) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        if (value == 0) {
            return Double.toString(value);
        }
        BigDecimal digits =
                new BigDecimal(real ? Float.toString((float) value) : Double.toString(value)).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= LEAST_PLAIN_EXPONENT && exponent <= GREATEST_PLAIN_EXPONENT
                ? digits.setScale(Math.max(1, digits.scale())).toPlainString()
                : String.format(
                        Locale.ROOT,
                        "%se%+03d",
                        digits.scaleByPowerOfTen(-exponent).toPlainString(),
                        exponent);
    }

    private static String cut(String text, int length) {
        return length == RelDataType.PRECISION_NOT_SPECIFIED || text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length));
    }

    private static @Nullable Object parse(String text, RelDataType to) {
        if (SqlTypeUtil.isBinary(to)) {
            return new ByteString(text.getBytes(StandardCharsets.UTF_8));
        }
        if (Intervals.isInterval(to)) {
            return IntervalText.of(text)
                    .filter(interval -> interval.unit().yearMonth == Intervals.isMonths(to))
                    .map(interval -> Datums.of(interval.length(), to))
                    .orElseThrow(() -> new ReckonException("'%s' is not a value of type %s".formatted(text, to)));
        }
        ColumnType type = switch (to.getSqlTypeName()) {
            case DECIMAL -> ColumnType.decimal(to.getPrecision(), to.getScale());
            case FLOAT -> ColumnType.of(SqlTypeName.DOUBLE);
            case TIMESTAMP_TZ, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> ColumnType.of(SqlTypeName.TIMESTAMP);
            default -> ColumnType.of(to.getSqlTypeName());
        };
        return Datums.of(
                Values.parse(text, type)
                        .orElseThrow(() -> new ReckonException("'%s' is not a value of type %s".formatted(text, to))),
                to);
    }

    private static List<@Nullable Object> castParts(List<?> parts, RelDataType from, RelDataType to) {
        List<@Nullable Object> cast = new ArrayList<>();
        for (Object part : parts) {
            cast.add(cast(part, Datums.partType(from, cast.size()), Datums.partType(to, cast.size())));
        }
        return cast;
    }

    /** As a number, an interval counts its last field. */
    private static long unit(RelDataType interval) {
        long multiplier = interval.getSqlTypeName().getEndUnit().multiplier.longValue();
        return Intervals.isMonths(interval) ? multiplier : multiplier * Datums.MILLISECOND;
    }
}
