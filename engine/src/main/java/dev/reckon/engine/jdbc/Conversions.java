package dev.reckon.engine.jdbc;

import com.google.common.primitives.Primitives;
import dev.reckon.engine.ValueText;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Map;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Converts between the values that back ends use and those that a JDBC caller has or wants. */
final class Conversions {
    private interface Conversion {
        Object apply(Object value, @Nullable Calendar calendar) throws SQLException;
    }

    private static final Map<Class<?>, Conversion> READERS = Map.ofEntries(
            reader(String.class, (value, _) -> ValueText.of(value)),
            reader(
                    Boolean.class,
                    (value, _) -> value instanceof Number number
                            ? number.doubleValue() != 0
                            : parse(value, SqlTypeName.BOOLEAN)),
            reader(Byte.class, (value, _) -> whole(value).byteValueExact()),
            reader(Short.class, (value, _) -> whole(value).shortValueExact()),
            reader(Integer.class, (value, _) -> whole(value).intValueExact()),
            reader(Long.class, (value, _) -> whole(value).longValueExact()),
            reader(Float.class, (value, _) -> number(value).floatValue()),
            reader(Double.class, (value, _) -> number(value).doubleValue()),
            reader(BigDecimal.class, (value, _) -> decimal(value)),
            reader(LocalDate.class, (value, _) -> dateTime(value).toLocalDate()),
            reader(LocalTime.class, (value, _) -> dateTime(value).toLocalTime()),
            reader(LocalDateTime.class, (value, _) -> dateTime(value)),
            reader(OffsetDateTime.class, (value, _) -> dateTime(value).atOffset(ZoneOffset.UTC)),
            reader(Instant.class, (value, _) -> dateTime(value).toInstant(ZoneOffset.UTC)),
            reader(
                    Date.class,
                    (value, calendar) -> new Date(timestamp(dateTime(value).with(LocalTime.MIN), calendar)
                            .getTime())),
            reader(
                    Time.class,
                    (value, calendar) -> new Time(timestamp(dateTime(value).with(LocalDate.EPOCH), calendar)
                            .getTime())),
            reader(Timestamp.class, (value, calendar) -> timestamp(dateTime(value), calendar)));

    private Conversions() {}

    /** A result's value as a class. As {@code Object}, dates and times are the classes of {@code java.sql}. */
    static Object fromResult(Object value, Class<?> wanted, @Nullable Calendar calendar) throws SQLException {
        Class<?> target = wanted != Object.class
                ? Primitives.wrap(wanted)
                : switch (value) {
                    case LocalDate _ -> Date.class;
                    case LocalTime _ -> Time.class;
                    case LocalDateTime _ -> Timestamp.class;
                    default -> Object.class;
                };
        if (target.isInstance(value)) {
            return value;
        }
        Conversion reader = READERS.get(target);
        try {
            if (reader != null) {
                return reader.apply(value, calendar);
            }
        } catch (ArithmeticException | NumberFormatException e) {
            throw new SQLDataException(cannotConvert(value, target.getSimpleName()), e);
        }
        throw new SQLDataException(cannotConvert(value, target.getSimpleName()));
    }

    /** A caller's value as a parameter's type, unless that would change it, and so the query's answer. */
    static Object toParameter(Object given, RelDataType type, @Nullable Calendar calendar) throws SQLException {
        Object value = local(given, calendar);
        try {
            Object converted = switch (type.getSqlTypeName()) {
                case TINYINT, SMALLINT, INTEGER -> decimal(value).intValueExact();
                case BIGINT -> decimal(value).longValueExact();
                case DECIMAL -> decimal(value).setScale(type.getScale(), RoundingMode.UNNECESSARY);
                case REAL -> fromResult(value, Float.class, null);
                case DOUBLE -> fromResult(value, Double.class, null);
                case BOOLEAN -> fromResult(value, Boolean.class, null);
                case DATE -> fromResult(value, LocalDate.class, null);
                case TIME -> fromResult(value, LocalTime.class, null);
                case TIMESTAMP -> dateTime(value);
                case VARBINARY, BINARY -> fromResult(value, byte[].class, null);
                default ->
                    value instanceof Number
                                    || value instanceof Temporal
                                    || value instanceof Boolean
                                    || value instanceof Character
                                    || value instanceof UUID
                            ? ValueText.of(value)
                            : (String) value;
            };
            if (SqlTypeUtil.isDate(type) && !dateTime(value).equals(dateTime(converted))) {
                throw new SQLDataException(cannotConvert(value, type + " exactly"));
            }
            return converted;
        } catch (ArithmeticException | NumberFormatException | ClassCastException e) {
            throw new SQLDataException(cannotConvert(value, type + " exactly"), e);
        }
    }

    private static Object local(Object value, @Nullable Calendar calendar) {
        return switch (value) {
            case Timestamp at ->
                calendar == null
                        ? at.toLocalDateTime()
                        : at.toInstant().atZone(zone(calendar)).toLocalDateTime();
            case Date day ->
                calendar == null
                        ? day.toLocalDate()
                        : LocalDate.ofInstant(Instant.ofEpochMilli(day.getTime()), zone(calendar));
            case Time time ->
                calendar == null
                        ? time.toLocalTime()
                        : LocalTime.ofInstant(Instant.ofEpochMilli(time.getTime()), zone(calendar));
            case OffsetDateTime at -> local(at.toInstant(), null);
            case Instant at -> LocalDateTime.ofInstant(at, ZoneOffset.UTC);
            default -> value;
        };
    }

    private static Timestamp timestamp(LocalDateTime at, @Nullable Calendar calendar) {
        return calendar == null
                ? Timestamp.valueOf(at)
                : Timestamp.from(at.atZone(zone(calendar)).toInstant());
    }

    private static ZoneId zone(Calendar calendar) {
        return calendar.getTimeZone().toZoneId();
    }

    private static LocalDateTime dateTime(Object value) throws SQLException {
        return switch (value) {
            case LocalDateTime at -> at;
            case LocalDate day -> day.atStartOfDay();
            case LocalTime time -> time.atDate(LocalDate.EPOCH);
            case Instant at -> LocalDateTime.ofInstant(at, ZoneOffset.UTC);
            default -> (LocalDateTime) parse(value, SqlTypeName.TIMESTAMP);
        };
    }

    private static Number number(Object value) throws SQLException {
        return value instanceof Number number ? number : (Number) parse(value, SqlTypeName.DOUBLE);
    }

    private static BigDecimal whole(Object value) {
        return decimal(value).setScale(0, RoundingMode.DOWN);
    }

    private static BigDecimal decimal(Object value) {
        return switch (value) {
            case BigDecimal decimal -> decimal;
            case Integer _, Long _ -> BigDecimal.valueOf(((Number) value).longValue());
            case Boolean truth -> truth ? BigDecimal.ONE : BigDecimal.ZERO;
            default -> new BigDecimal(value.toString().strip());
        };
    }

    private static Object parse(Object value, SqlTypeName type) throws SQLException {
        return Values.parse(ValueText.of(value), ColumnType.of(type))
                .orElseThrow(() -> new SQLDataException(cannotConvert(value, type.getName())));
    }

    private static String cannotConvert(Object value, String target) {
        return "Cannot convert '" + ValueText.of(value) + "' to " + target;
    }

    private static Map.Entry<Class<?>, Conversion> reader(Class<?> target, Conversion conversion) {
        return Map.entry(target, conversion);
    }
}
