package dev.reckon.optimizer.interpret.range;

import com.google.common.math.LongMath;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** The {@link BoundsRule}s of functions on dates and timestamps. */
final class DateBounds {
    private DateBounds() {}

    static ValueSet shift(RexCall call, List<ValueSet> arguments) {
        Dates.Function shift = Dates.shift(call);
        if (shift == null || !Dates.isMonths(call.operands.getLast())) {
            return ascending(shift, arguments);
        }
        // A month after both January 30 at noon and January 31 at dawn is the last of February: whole days keep order.
        long perDay = Dates.perDay(ValueTypes.of(call.getType()));
        ValueSet values = arguments.getFirst();
        if (!(values.low() instanceof Value.OfLong(long low) && values.high() instanceof Value.OfLong(long high))) {
            return ValueSet.NOT_NULL;
        }
        long firstMidnight = LongMath.saturatedSubtract(low, Math.floorMod(low, perDay));
        long lastMoment = LongMath.saturatedAdd(high, perDay - 1 - Math.floorMod(high, perDay));
        return ascending(shift, List.of(Limits.longs(firstMidnight, lastMoment)));
    }

    static ValueSet truncate(RexCall call, List<ValueSet> arguments) {
        return ascending(Dates.truncate(call), arguments);
    }

    static ValueSet extract(RexCall call, List<ValueSet> arguments) {
        ValueSet dates = arguments.getLast();
        if (!dates.hasValues()) {
            return ValueSet.NULL;
        }
        Dates.Function field = Dates.extract(call);
        TimeUnit unit = Dates.unit(call.operands.getFirst());
        if (field == null || unit == null) {
            return ValueSet.ALL;
        }
        ValueType type = ValueTypes.of(call.operands.getLast().getType());
        ValueSet ends = ascending(field, arguments);
        if (!(dates.low() instanceof Value.OfLong(long first) && dates.high() instanceof Value.OfLong(long last))
                || ends.hasAllValues()) {
            return cycle(unit).withNull(true); // the fields of an infinite date are NULL
        }
        // Over less than the shortest cycle, a field that ends no lower than it began has not wrapped around.
        double days = ((double) last - (double) first) / (double) Dates.perDay(type);
        return (ends.hasValues() && days < daysWithoutRepeating(unit) ? ends : cycle(unit)).withNull(dates.hasNull());
    }

    private static ValueSet cycle(TimeUnit unit) {
        return switch (unit) {
            case QUARTER -> Limits.longs(1, 4);
            case MONTH -> Limits.longs(1, 12);
            case DAY -> Limits.longs(1, 31);
            case DOY -> Limits.longs(1, 366);
            case ISODOW -> Limits.longs(1, 7);
            case HOUR -> Limits.longs(0, 23);
            case MINUTE -> Limits.longs(0, 59);
            default -> ValueSet.NOT_NULL;
        };
    }

    /** The least time from the end of one value of a field until it comes again. */
    private static double daysWithoutRepeating(TimeUnit unit) {
        return switch (unit) {
            case YEAR -> Double.POSITIVE_INFINITY;
            case QUARTER -> 270;
            case MONTH -> 330;
            case DOY -> 360;
            case DAY -> 27;
            case ISODOW -> 6;
            case HOUR -> 0.95;
            default -> 0.04;
        };
    }

    /** The results of a function that keeps order, from those at the ends. */
    private static ValueSet ascending(Dates.@Nullable Function function, List<ValueSet> arguments) {
        if (function == null) {
            return ValueSet.NOT_NULL;
        }
        ValueSet values = arguments.get(function.operand());
        try {
            ValueSet from = values.low() instanceof Value.OfLong(long low)
                    ? ValueSet.atLeast(Value.of(function.onValue().applyAsLong(low)))
                    : ValueSet.NOT_NULL;
            return values.high() instanceof Value.OfLong(long high)
                    ? from.minus(ValueSet.above(Value.of(function.onValue().applyAsLong(high))))
                    : from;
        } catch (ArithmeticException outOfRange) {
            return ValueSet.NOT_NULL;
        }
    }
}
