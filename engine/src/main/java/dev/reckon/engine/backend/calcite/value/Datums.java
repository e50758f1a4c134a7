package dev.reckon.engine.backend.calcite.value;

import dev.reckon.engine.backend.sql.Intervals;
import dev.reckon.engine.error.ReckonException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/**
 * The values inside a row, which is an {@code Object[]} with null for NULL. There are few classes, so that equal values
 * are equal objects:
 *
 * <ul>
 *   <li>{@code Long} for every integer; for a date in days; for a time, a timestamp or a short interval in
 *       microseconds; and for an interval of months
 *   <li>{@code BigDecimal} at its type's scale, {@code Double} for REAL too, {@code Boolean}, {@code String} and {@code
 *       ByteString}
 *   <li>{@code MemorySegment} for a sketch in a mapped column; see {@link SketchDatums}
 *   <li>{@code List} for a ROW or a collection, and {@code Map}
 * </ul>
 */
public final class Datums {
    /** Microseconds in a millisecond, which is Calcite's own unit. */
    public static final long MILLISECOND = 1000;

    /** Microseconds in a second. */
    public static final long SECOND = 1000 * MILLISECOND;

    /** Microseconds in a day. */
    public static final long DAY = 86_400 * SECOND;

    private static final long NANOS = 1000;

    private Datums() {}

    /** The datum for a value of a class that results have, or that Calcite keeps in a literal. */
    public static @Nullable Object of(@Nullable Object value, RelDataType type) {
        return switch (value) {
            case null -> null;
            case Number number
            when Intervals.isInterval(type) ->
                span(Numbers.exact(number).movePointRight(Intervals.isMonths(type) ? 0 : 3));
            case Number number when SqlTypeUtil.isNumeric(type) -> Numbers.as(number, type);
            case String _
            when Intervals.isInterval(type) ->
                throw new ReckonException("On the calcite engine, write ? * INTERVAL '1 day' in place of ?::interval");
            case NlsString string -> string.getValue();
            case byte[] bytes -> new ByteString(bytes);
            case DateString date -> (long) date.getDaysSinceEpoch();
            case TimeString time -> of(LocalTime.parse(time.toString()), type);
            case TimestampString at -> micros(LocalDateTime.parse(at.toString().replace(' ', 'T')));
            case LocalDate date -> SqlTypeUtil.isDate(type) ? date.toEpochDay() : micros(date.atStartOfDay());
            case LocalTime time -> time.toNanoOfDay() / NANOS;
            case LocalDateTime at -> SqlTypeUtil.isDate(type) ? at.toLocalDate().toEpochDay() : micros(at);
            case Instant at -> micros(LocalDateTime.ofInstant(at, ZoneOffset.UTC));
            case Period period -> period.toTotalMonths();
            case Duration duration -> duration.getSeconds() * SECOND + duration.getNano() / NANOS;
            default -> parts(value, type, Datums::of);
        };
    }

    private static long span(BigDecimal count) {
        if (count.toBigInteger().bitLength() >= Long.SIZE) {
            throw new ReckonException("An interval is out of range");
        }
        return count.longValue();
    }

    /** A datum as results have it. */
    public static @Nullable Object toResult(@Nullable Object datum, RelDataType type) {
        return switch (datum) {
            case null -> null;
            case Long value -> toResult(value.longValue(), type);
            case Double value when type.getSqlTypeName() == SqlTypeName.REAL -> value.floatValue();
            case ByteString bytes -> bytes.getBytes();
            case MemorySegment sketch -> sketch.toArray(ValueLayout.JAVA_BYTE);
            default -> parts(datum, type, Datums::toResult);
        };
    }

    private static Object toResult(long value, RelDataType type) {
        if (Intervals.isInterval(type)) {
            return Intervals.isMonths(type)
                    ? Period.ofMonths(Math.toIntExact(value)).normalized()
                    : Duration.ofSeconds(value / SECOND, value % SECOND * NANOS);
        }
        return switch (type.getSqlTypeName()) {
            case TINYINT, SMALLINT, INTEGER -> Integer.valueOf((int) value);
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME -> LocalTime.ofNanoOfDay(value * NANOS);
            case TIMESTAMP -> dateTime(value);
            case TIMESTAMP_TZ, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> dateTime(value).toInstant(ZoneOffset.UTC);
            default -> Long.valueOf(value);
        };
    }

    /** A row, collection or map with each of its parts converted, and any other value as it is. */
    public static Object parts(
            Object value, RelDataType type, BiFunction<@Nullable Object, RelDataType, @Nullable Object> convert) {
        if (value instanceof List<?> list) {
            List<@Nullable Object> parts = new ArrayList<>(list.size());
            for (Object part : list) {
                parts.add(convert.apply(part, partType(type, parts.size())));
            }
            return parts;
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, entry) -> entries.put(
                    convert.apply(key, Objects.requireNonNull(type.getKeyType())),
                    convert.apply(entry, Objects.requireNonNull(type.getValueType()))));
            return entries;
        }
        return value;
    }

    /** The type of a row's field, or of a collection's elements. */
    static RelDataType partType(RelDataType type, int position) {
        RelDataType part = type.isStruct() ? type.getFieldList().get(position).getType() : type.getComponentType();
        if (part == null) {
            throw new ReckonException("A list is not a value of type " + type);
        }
        return part;
    }

    /** The timestamp so many microseconds after the epoch. */
    public static LocalDateTime dateTime(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, SECOND), (int) (Math.floorMod(micros, SECOND) * NANOS), ZoneOffset.UTC);
    }

    /** A timestamp's microseconds after the epoch. */
    public static long micros(LocalDateTime at) {
        return ChronoUnit.MICROS.between(LocalDate.EPOCH.atStartOfDay(), at);
    }

    /** A date or a timestamp in microseconds after the epoch; a time counts as one of the epoch's day. */
    public static long micros(long value, RelDataType type) {
        return SqlTypeUtil.isDate(type) ? Math.multiplyExact(value, DAY) : value;
    }

    /** The date, time or timestamp of a moment. */
    public static long ofMicros(long micros, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case DATE -> Math.floorDiv(micros, DAY);
            case TIME -> Math.floorMod(micros, DAY);
            default -> micros;
        };
    }
}
