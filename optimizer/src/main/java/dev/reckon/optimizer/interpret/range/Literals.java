package dev.reckon.optimizer.interpret.range;

import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.UUID;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Converts between Calcite's literals and the values of statistics. */
public final class Literals {
    private static final int LONG_DIGITS = 18;

    private Literals() {}

    /** A literal's value in the {@link ValueTypes#of value type} of its own type; null if it is NULL or has none. */
    public static @Nullable Value value(RexLiteral literal) {
        Comparable<?> constant = literal.getValueAs(Comparable.class);
        return constant == null ? null : value(constant, literal.getType());
    }

    /** The value of a type that equals what a literal or the end of a Sarg's range holds, or null if none does. */
    static @Nullable Value value(Comparable<?> constant, RelDataType sqlType) {
        ValueType type = ValueTypes.of(sqlType);
        return switch (constant) {
            case Number number
            when type.kind() == Kind.FLOAT ->
                Value.of(ValueTypes.isSinglePrecision(sqlType) ? number.floatValue() : number.doubleValue());
            case BigDecimal number
            when type.kind() == Kind.INTEGER && number.scale() == 0 && number.precision() <= LONG_DIGITS ->
                Value.of(number.longValue());
            case DateString date when type.kind() == Kind.DATE -> Value.of((long) date.getDaysSinceEpoch());
            default -> type.fromJava(toJava(constant)).orElse(null);
        };
    }

    /** What a literal holds, as {@link ValueType#fromJava} takes it. */
    static Object toJava(Comparable<?> constant) {
        return switch (constant) {
            case NlsString text -> text.getValue();
            case ByteString bytes -> bytes.getBytes();
            case DateString date -> LocalDate.ofEpochDay(date.getDaysSinceEpoch());
            case TimeString time -> localTime(time.toString());
            case TimestampString time -> {
                String text = time.toString();
                int space = text.indexOf(' ');
                int days = new DateString(text.substring(0, space)).getDaysSinceEpoch();
                yield LocalDate.ofEpochDay(days).atTime(localTime(text.substring(space + 1)));
            }
            default -> constant;
        };
    }

    private static LocalTime localTime(String text) {
        return LocalTime.parse(text.substring(0, Math.min(text.length(), "00:00:00.000000000".length())));
    }

    /** A literal of a type, or null if SQL cannot write the value as one, as with NaN or the year 10000. */
    public static @Nullable RexLiteral literal(RexBuilder builder, Value value, RelDataType sqlType) {
        RelDataType type = builder.getTypeFactory().createTypeWithNullability(sqlType, false);
        ValueType valueType = ValueTypes.of(type);
        if (!Limits.of(type).contains(value)
                || (ValueTypes.isDated(valueType) && !hasFourDigitYear(valueType, value))) {
            return null;
        }
        RexLiteral literal = switch (valueType.toJava(value)) {
            case Boolean flag -> builder.makeLiteral(flag);
            case Long number -> builder.makeExactLiteral(BigDecimal.valueOf(number), type);
            case BigDecimal number -> builder.makeExactLiteral(number, type);
            case Double number -> Double.isFinite(number) ? builder.makeApproxLiteral(number, type) : null;
            case LocalDate date -> builder.makeDateLiteral(dateString(date));
            case LocalTime time -> builder.makeTimeLiteral(timeString(time), type.getPrecision());
            case LocalDateTime time ->
                builder.makeTimestampLiteral(
                        new TimestampString(dateString(time.toLocalDate()) + " " + timeString(time.toLocalTime())),
                        type.getPrecision());
            case String text -> stringLiteral(builder, text, type);
            case byte[] bytes -> builder.makeBinaryLiteral(new ByteString(bytes));
            case UUID id -> builder.makeUuidLiteral(id);
            default -> null;
        };
        // Calcite rounds and pads without a word, and a bound cut from a long string may not be UTF-8.
        return literal != null && value.equals(value(literal)) ? literal : null;
    }

    private static boolean hasFourDigitYear(ValueType type, Value value) {
        return Dates.isOrdinary(Math.floorDiv(((Value.OfLong) value).value(), Dates.perDay(type)));
    }

    private static @Nullable RexLiteral stringLiteral(RexBuilder builder, String text, RelDataType type) {
        if (type.getCharset() == null || !type.getCharset().newEncoder().canEncode(text)) {
            return null;
        }
        boolean fits = type.getSqlTypeName() == SqlTypeName.VARCHAR
                && SqlTypeUtil.comparePrecision(type.getPrecision(), text.length()) >= 0;
        NlsString string = new NlsString(text, type.getCharset().name(), type.getCollation());
        return fits && builder.makeLiteral(string, type, true) instanceof RexLiteral typed
                ? typed
                : builder.makeCharLiteral(string);
    }

    private static DateString dateString(LocalDate date) {
        return new DateString(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    }

    private static TimeString timeString(LocalTime time) {
        return new TimeString(time.getHour(), time.getMinute(), time.getSecond()).withNanos(time.getNano());
    }
}
