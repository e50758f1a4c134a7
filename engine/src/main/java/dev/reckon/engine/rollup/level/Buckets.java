package dev.reckon.engine.rollup.level;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import dev.reckon.optimizer.rollup.TimeRanges.Span;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Time, cut into stretches of equal length from 1970. NULL is a bucket of its own, and holds all rows of a table with no
 * time column.
 *
 * @param length in {@link TimeAxis ticks}, which are what the sets of times hold
 */
public record Buckets(long length) {
    /** The buckets that lie wholly within these times. */
    public ValueSet within(ValueSet times) {
        return TimeRanges.wholeBuckets(times, length);
    }

    /** All of each bucket that holds one of these times. */
    public ValueSet around(ValueSet times) {
        return within(times.complement()).complement();
    }

    /** How many it takes to hold these times. */
    public long count(ValueSet times) {
        return TimeRanges.spans(around(times)).stream()
                .mapToLong(span -> LongMath.saturatedSubtract(numberAfter(span), numberOf(span.first())))
                .reduce(times.hasNull() ? 1 : 0, LongMath::saturatedAdd);
    }

    /** All times, cut between buckets into at most so many stretches, each with about as many of a set's buckets. */
    public List<ValueSet> cut(ValueSet times, long stretches) {
        long share = Math.max(1, Math.ceilDiv(count(times), stretches));
        List<ValueSet> pieces = new ArrayList<>();
        ValueSet rest = ValueSet.ALL;
        long room = share;
        for (Span span : TimeRanges.spans(around(times))) {
            long next = numberOf(span.first());
            long end = numberAfter(span);
            for (; end - next > room; room = share) {
                next += room;
                pieces.add(rest.intersect(ValueSet.below(Value.of(next * length))));
                rest = rest.minus(pieces.getLast());
            }
            room -= end - next;
        }
        pieces.add(rest);
        return pieces;
    }

    private long numberOf(long tick) {
        return Math.floorDiv(tick, length);
    }

    private long numberAfter(Span span) {
        return LongMath.saturatedAdd(numberOf(span.last()), 1);
    }
}
