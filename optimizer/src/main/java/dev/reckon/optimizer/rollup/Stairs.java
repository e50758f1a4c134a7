package dev.reckon.optimizer.rollup;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges.Span;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of the time {@code t} that climbs in equal steps: {@code rise * floor((t + shift) / width) + base}. Its
 * arithmetic throws {@link ArithmeticException} rather than overflow.
 *
 * @param holds the times at which an expression is this function; a division that truncates is so only from zero up
 */
record Stairs(long width, long shift, long rise, long base, ValueSet holds) {
    /** The time itself. */
    static final Stairs TIME = new Stairs(1, 0, 1, 0, ValueSet.ALL);

    /** The longest period within whose buckets it never steps. */
    long grain() {
        return LongMath.gcd(width, Math.floorMod(shift, width));
    }

    Stairs plus(long constant) {
        return new Stairs(width, shift, rise, addExact(base, constant), holds);
    }

    @Nullable
    Stairs times(long factor) {
        return factor > 0
                ? new Stairs(width, shift, multiplyExact(rise, factor), multiplyExact(base, factor), holds)
                : null;
    }

    /** The quotient rounded down, or null if its steps would be unequal. */
    @Nullable
    Stairs floorDiv(long divisor) {
        if (divisor <= 0) {
            return null;
        }
        if (rise % divisor == 0) {
            return new Stairs(width, shift, rise / divisor, Math.floorDiv(base, divisor), holds);
        }
        if (divisor % rise != 0) {
            return null;
        }
        long newShift = addExact(shift, multiplyExact(width, Math.floorDiv(base, rise)));
        return new Stairs(multiplyExact(width, divisor / rise), newShift, 1, 0, holds);
    }

    /** The quotient rounded toward zero, as SQL divides whole numbers. */
    @Nullable
    Stairs truncatingDiv(long divisor) {
        return onlyWhere(ValueSet.atLeast(Value.of(0L))).floorDiv(divisor);
    }

    /** The greatest multiple of a step that is not above it. */
    @Nullable
    Stairs floorTo(long step) {
        Stairs quotient = floorDiv(step);
        return quotient == null ? null : quotient.times(step);
    }

    /** The same, but holding only where its value is one of these. */
    Stairs onlyWhere(ValueSet values) {
        return new Stairs(
                width, shift, rise, base, holds.intersect(timesOf(values).withNull(true)));
    }

    /** The times at which it has one of some values, as far as it holds. */
    ValueSet timesOf(ValueSet values) {
        if (equals(TIME)) {
            return values;
        }
        List<ValueSet> times = new ArrayList<>();
        for (Span span : TimeRanges.spans(values)) {
            long first = span.first() == Long.MIN_VALUE ? Long.MIN_VALUE : firstReaching(span.first());
            long last = span.last() == Long.MAX_VALUE
                    ? Long.MAX_VALUE
                    : Math.decrementExact(firstReaching(span.last() + 1));
            times.add(Limits.longs(first, last));
        }
        return ValueSet.union(times).withNull(values.hasNull());
    }

    private long firstReaching(long value) {
        return Math.subtractExact(multiplyExact(Math.ceilDiv(Math.subtractExact(value, base), rise), width), shift);
    }
}
