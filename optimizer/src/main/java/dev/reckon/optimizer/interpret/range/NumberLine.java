package dev.reckon.optimizer.interpret.range;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Puts numbers of every type on one line, and dates and timestamps on another, in seconds. */
public final class NumberLine {
    static final BigDecimal SECONDS_A_DAY = BigDecimal.valueOf(86_400);
    /** Stands for an infinite float: beyond every finite value of any type. */
    private static final BigDecimal INFINITY = BigDecimal.ONE.scaleByPowerOfTen(400);

    private static final int LONG_DIGITS = 18;

    private NumberLine() {}

    /** Whether the values of two types lie on the same line, or are of one type. */
    public static boolean isShared(ValueType one, ValueType other) {
        return one.equals(other)
                || (isNumber(one) && isNumber(other))
                || (ValueTypes.isDated(one) && ValueTypes.isDated(other));
    }

    /**
     * The values of one type that lie in the ranges of a set of another; every value, if the types share no line. On
     * the way to floats, the ends are rounded to the nearest.
     */
    public static ValueSet convert(ValueSet set, ValueType from, ValueType to) {
        if (from.equals(to) || !set.hasValues() || set.hasAllValues()) {
            return set;
        }
        if (!isShared(from, to)) {
            return ValueSet.NOT_NULL.withNull(set.hasNull());
        }
        List<ValueSet> parts = new ArrayList<>();
        for (Range<Value> range : set.ranges()) {
            ValueSet part = ValueSet.NOT_NULL;
            if (range.hasLowerBound()) {
                part = from(to, place(from, range.lowerEndpoint()), range.lowerBoundType() == BoundType.CLOSED);
            }
            if (range.hasUpperBound()) {
                part = part.minus(
                        from(to, place(from, range.upperEndpoint()), range.upperBoundType() == BoundType.OPEN));
            }
            parts.add(part);
        }
        return ValueSet.union(parts).withNull(set.hasNull());
    }

    /** Where a number, date, time or timestamp lies. */
    public static BigDecimal place(ValueType type, Value value) {
        if (value instanceof Value.OfDouble(double number)) {
            return Double.isFinite(number) ? new BigDecimal(number) : number < 0 ? INFINITY.negate() : INFINITY;
        }
        BigDecimal number = type.toDecimal(value);
        return type.kind() == Kind.DATE ? number.multiply(SECONDS_A_DAY) : number;
    }

    /** The values of a type from a place upward. */
    static ValueSet from(ValueType type, BigDecimal place, boolean inclusive) {
        if (type.kind() == Kind.FLOAT) {
            Value nearest = Value.of(place.doubleValue());
            return inclusive ? ValueSet.atLeast(nearest) : ValueSet.above(nearest);
        }
        RoundingMode rounding = inclusive ? RoundingMode.CEILING : RoundingMode.FLOOR;
        BigDecimal rounded = type.kind() == Kind.DATE
                ? place.divide(SECONDS_A_DAY, 0, rounding)
                : place.setScale(type.scale(), rounding);
        Value value = type.layout() == Kind.Layout.LONG && rounded.precision() <= LONG_DIGITS
                ? Value.of(rounded.movePointRight(type.scale()).longValue())
                : type.fromDecimal(rounded).orElse(null);
        if (value == null) {
            return place.signum() < 0 ? ValueSet.NOT_NULL : ValueSet.NONE;
        }
        return inclusive ? ValueSet.atLeast(value) : ValueSet.above(value);
    }

    private static boolean isNumber(ValueType type) {
        return ValueTypes.isExactNumber(type) || type.kind() == Kind.FLOAT;
    }
}
