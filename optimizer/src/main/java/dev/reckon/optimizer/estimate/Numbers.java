package dev.reckon.optimizer.estimate;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers, dates and times as doubles, for sums and interpolation where the last digits do not matter. */
final class Numbers {
    /** Beyond this, squares overflow. It stands in for infinity and NaN too. */
    private static final double LARGEST = 1e100;

    private Numbers() {}

    static boolean isNumeric(ValueType type) {
        return type.kind() == Kind.FLOAT || ValueTypes.isExactNumber(type);
    }

    static double toDouble(ValueType type, Value value) {
        return switch (value) {
            case Value.OfLong(long number) -> number / Math.pow(10, type.scale());
            case Value.OfDouble(double number) ->
                Double.isNaN(number) ? LARGEST : Math.clamp(number, -LARGEST, LARGEST);
            case Value.OfBytes wide -> type.toDecimal(wide).doubleValue();
        };
    }

    /** The nearest value of a numeric type. */
    static Value toValue(ValueType type, double number) {
        if (type.kind() == Kind.WIDE_DECIMAL) {
            double limit = Math.pow(10, 37 - type.scale());
            BigDecimal decimal = BigDecimal.valueOf(Math.clamp(number, -limit, limit));
            return type.fromDecimal(decimal.setScale(type.scale(), RoundingMode.HALF_EVEN))
                    .orElseThrow();
        }
        return type.kind() == Kind.FLOAT ? Value.of(number) : Value.of(Math.round(number * Math.pow(10, type.scale())));
    }

    /** The value some way from one to another, or the nearer of the two if their type has no such thing. */
    static Value between(Value low, Value high, double way) {
        if (low instanceof Value.OfLong(long from) && high instanceof Value.OfLong(long to)) {
            return Value.of(Math.clamp(Math.round(from * (1 - way) + to * way), from, to));
        }
        if (low instanceof Value.OfDouble(double from)
                && high instanceof Value.OfDouble(double to)
                && Double.isFinite(from)
                && Double.isFinite(to)) {
            return Value.of(Math.clamp(from * (1 - way) + to * way, from, to));
        }
        return way < 0.5 ? low : high;
    }

    /** How many values a range has room for; infinite unless it is one value or a bounded range of longs. */
    static double room(Range<Value> range) {
        if (!range.hasLowerBound() || !range.hasUpperBound()) {
            return Double.POSITIVE_INFINITY;
        }
        if (range.lowerEndpoint() instanceof Value.OfLong(long low)
                && range.upperEndpoint() instanceof Value.OfLong(long high)) {
            double ends = (range.lowerBoundType() == BoundType.OPEN ? 1 : 0)
                    + (range.upperBoundType() == BoundType.OPEN ? 1 : 0);
            return (high - low >= 0 ? (double) (high - low) : (double) high - (double) low) + 1 - ends;
        }
        return range.lowerEndpoint().equals(range.upperEndpoint()) ? 1 : Double.POSITIVE_INFINITY;
    }

    static double room(ValueSet values) {
        if (values.hasAllValues()) {
            return Double.POSITIVE_INFINITY;
        }
        double room = 0;
        for (Range<Value> range : values.ranges()) {
            room += room(range);
        }
        return room;
    }
}
