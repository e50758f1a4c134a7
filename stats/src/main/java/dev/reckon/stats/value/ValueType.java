package dev.reckon.stats.value;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * The type of a column, as far as statistics care.
 *
 * @param scale the digits after the point of a decimal, or of the seconds of a time or timestamp; otherwise 0
 */
public record ValueType(Kind kind, int scale) implements Serializable {
    public static final ValueType BOOLEAN = new ValueType(Kind.BOOLEAN, 0);
    public static final ValueType INTEGER = new ValueType(Kind.INTEGER, 0);
    public static final ValueType FLOAT = new ValueType(Kind.FLOAT, 0);
    public static final ValueType DATE = new ValueType(Kind.DATE, 0);
    /** In microseconds. */
    public static final ValueType TIME = new ValueType(Kind.TIME, 6);
    /** In microseconds. */
    public static final ValueType TIMESTAMP = new ValueType(Kind.TIMESTAMP, 6);

    public static final ValueType TIMESTAMP_NANOS = new ValueType(Kind.TIMESTAMP, 9);
    public static final ValueType STRING = new ValueType(Kind.STRING, 0);
    public static final ValueType BINARY = new ValueType(Kind.BINARY, 0);
    public static final ValueType UUID = new ValueType(Kind.UUID, 0);
    public static final ValueType OPAQUE = new ValueType(Kind.OPAQUE, 0);

    /** The greatest scale that PostgreSQL allows, which is more than any other engine does. */
    public static final int MAX_SCALE = 1000;

    private static final int MAX_LONG_DIGITS = 18;

    public ValueType {
        checkArgument(scale >= 0 && scale <= MAX_SCALE, "a scale of %s", scale);
    }

    /** A decimal, held in a long if its precision allows. */
    public static ValueType decimal(int precision, int scale) {
        return new ValueType(precision <= MAX_LONG_DIGITS ? Kind.DECIMAL : Kind.WIDE_DECIMAL, scale);
    }

    public Kind.Layout layout() {
        return kind.layout();
    }

    /**
     * The value of this type that equals a Java object, or empty if there is none, as for 2.5 among integers.
     *
     * @param object a Boolean, Number, LocalDate, LocalTime, LocalDateTime, Instant, OffsetDateTime, String, byte[] or
     *     UUID
     */
    public Optional<Value> fromJava(Object object) {
        return JavaValues.fromJava(this, object);
    }

    /** As a Boolean, Long, BigDecimal, LocalDate, LocalTime, LocalDateTime, Double, String, byte[] or UUID. */
    public Object toJava(Value value) {
        return JavaValues.toJava(this, value);
    }

    /**
     * A value that is neither a float nor a string of bytes, as an exact number: of days for a date, and of seconds
     * for a time or timestamp.
     */
    public BigDecimal toDecimal(Value value) {
        return value instanceof Value.OfBytes wide
                ? new BigDecimal(JavaValues.unscaled(wide), scale)
                : BigDecimal.valueOf(((Value.OfLong) value).value(), scale);
    }

    /** The inverse of {@link #toDecimal}, or empty if this type has no value that equals the number. */
    public Optional<Value> fromDecimal(BigDecimal number) {
        return JavaValues.fromDecimal(this, number);
    }

    /** How far a value lies along the way from a lower one to a higher one, from 0 to 1. It is never NaN. */
    public double position(Value low, Value value, Value high) {
        return Interpolation.position(low, value, high);
    }

    /** The value as people write it, with no quotes. */
    public String format(Value value) {
        return JavaValues.format(this, value);
    }

    /** The inverse of {@link #format}, or empty if the text is no value of this type. */
    public Optional<Value> parse(String text) {
        return JavaValues.parse(this, text);
    }
}
