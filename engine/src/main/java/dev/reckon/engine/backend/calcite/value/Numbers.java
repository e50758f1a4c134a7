package dev.reckon.engine.backend.calcite.value;

import dev.reckon.engine.error.ReckonException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;

/** Brings numbers into a type, or fails if they do not fit. */
public final class Numbers {
    private Numbers() {}

    /** A number as a datum of a numeric type. Decimals round half away from zero, and floats to the even integer. */
    public static Object as(Number number, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case FLOAT, DOUBLE -> number.doubleValue();
            case REAL -> real(number, type);
            case DECIMAL -> decimal(exact(number), type);
            default -> integer(whole(number, type), type);
        };
    }

    /** An integer, if its type can hold it. */
    public static long integer(long value, RelDataType type) {
        boolean fits = switch (type.getSqlTypeName()) {
            case TINYINT -> value == (byte) value;
            case SMALLINT -> value == (short) value;
            case INTEGER -> value == (int) value;
            default -> true;
        };
        if (!fits) {
            throw outOfRange(value, type);
        }
        return value;
    }

    /** A decimal at its type's scale, if the type can hold it. */
    public static BigDecimal decimal(BigDecimal value, RelDataType type) {
        BigDecimal scaled = value.setScale(type.getScale(), RoundingMode.HALF_UP);
        if (scaled.precision() > type.getPrecision()) {
            throw outOfRange(value, type);
        }
        return scaled;
    }

    /** A number as a decimal; a float by its shortest digits. */
    public static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (!isFloating(number)) {
            return BigDecimal.valueOf(number.longValue());
        }
        if (!Double.isFinite(number.doubleValue())) {
            throw new ReckonException(number + " is not an exact number");
        }
        return BigDecimal.valueOf(number.doubleValue());
    }

    private static long whole(Number number, RelDataType type) {
        if (!isFloating(number) && !(number instanceof BigDecimal)) {
            return number.longValue();
        }
        BigDecimal rounded = number instanceof BigDecimal || !Double.isFinite(number.doubleValue())
                ? exact(number).setScale(0, RoundingMode.HALF_UP)
                : new BigDecimal(Math.rint(number.doubleValue()));
        if (rounded.toBigInteger().bitLength() >= Long.SIZE) {
            throw outOfRange(number, type);
        }
        return rounded.longValue();
    }

    private static double real(Number number, RelDataType type) {
        float real = number.floatValue();
        if (Float.isInfinite(real) && Double.isFinite(number.doubleValue())) {
            throw outOfRange(number, type);
        }
        return real;
    }

    private static boolean isFloating(Number number) {
        return number instanceof Double || number instanceof Float;
    }

    private static ReckonException outOfRange(Number value, RelDataType type) {
        return new ReckonException("%s is out of range for type %s".formatted(value, type));
    }
}
