package dev.reckon.optimizer.interpret.range;

import com.google.common.collect.BoundType;
import dev.reckon.stats.value.Value;
import org.jspecify.annotations.Nullable;

/** A place between values: just below one, or just above. Among longs it is always written as just below. */
record Cut(Value value, boolean above) implements Comparable<Cut> {
    /** The place just above a value, or null if no value lies there. */
    static @Nullable Cut above(Value value) {
        return switch (value) {
            case Value.OfLong(long number) -> number == Long.MAX_VALUE ? null : new Cut(Value.of(number + 1), false);
            case Value.OfDouble(double number) -> Double.isNaN(number) ? null : new Cut(value, true);
            case Value.OfBytes _ -> new Cut(value, true);
        };
    }

    /** Whether no long lies below a value, so that a range from it has no lower end. */
    static boolean isLeast(Value value) {
        return value instanceof Value.OfLong(long number) && number == Long.MIN_VALUE;
    }

    /** The upper end of a range that stops here. */
    Value upperEnd() {
        return value instanceof Value.OfLong(long number) ? Value.of(number - 1) : value;
    }

    BoundType upperType() {
        return above || value instanceof Value.OfLong ? BoundType.CLOSED : BoundType.OPEN;
    }

    boolean isBefore(Cut other) {
        return compareTo(other) < 0;
    }

    @Override
    public int compareTo(Cut other) {
        int order = value.compareTo(other.value);
        return order != 0 ? order : Boolean.compare(above, other.above);
    }
}
