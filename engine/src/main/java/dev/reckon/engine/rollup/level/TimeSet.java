package dev.reckon.engine.rollup.level;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Some of the times that a row can have. All rows of a table with no time column count as having a NULL one.
 *
 * @param ranges of {@link TimeAxis ticks}; each holds its start and not its end, and may lack either
 * @param nulls whether NULL is among the times
 */
public record TimeSet(ImmutableRangeSet<Long> ranges, boolean nulls) {
    public static final TimeSet NONE = new TimeSet(ImmutableRangeSet.of(), false);
    public static final TimeSet NULL = new TimeSet(ImmutableRangeSet.of(), true);
    public static final TimeSet ALL = NONE.complement();

    /** The ticks from the first to the last, both included. */
    public static TimeSet between(long first, long last) {
        return new TimeSet(ImmutableRangeSet.of(range(first, LongMath.saturatedAdd(last, 1))), false);
    }

    /** The ticks before this one. */
    public static TimeSet before(long end) {
        return new TimeSet(ImmutableRangeSet.of(range(Long.MIN_VALUE, end)), false);
    }

    /** The times that are in any of these sets. */
    public static TimeSet unionOf(Iterable<TimeSet> sets) {
        RangeSet<Long> ranges = TreeRangeSet.create();
        boolean nulls = false;
        for (TimeSet set : sets) {
            ranges.addAll(set.ranges);
            nulls |= set.nulls;
        }
        return new TimeSet(ImmutableRangeSet.copyOf(ranges), nulls);
    }

    /** A range in which the limits of a long stand for no bound. */
    public static Range<Long> range(long start, long end) {
        Range<Long> upward = start == Long.MIN_VALUE ? Range.all() : Range.atLeast(start);
        return end == Long.MAX_VALUE ? upward : upward.intersection(Range.lessThan(end));
    }

    /** The inverse of {@link #range}. */
    public static long startOf(Range<Long> range) {
        return range.hasLowerBound() ? range.lowerEndpoint() : Long.MIN_VALUE;
    }

    /** The inverse of {@link #range}. */
    public static long endOf(Range<Long> range) {
        return range.hasUpperBound() ? range.upperEndpoint() : Long.MAX_VALUE;
    }

    public boolean isEmpty() {
        return !nulls && ranges.isEmpty();
    }

    /** The earliest tick, or the greatest long if there is none. */
    public long first() {
        return ranges.isEmpty() ? Long.MAX_VALUE : startOf(ranges.span());
    }

    /** How many buckets of so many ticks it takes to hold these times, with one for NULL. */
    public long buckets(long bucket) {
        return inWholeBuckets(bucket).ranges.asRanges().stream()
                .mapToLong(range -> endOf(range) / bucket - startOf(range) / bucket)
                .reduce(nulls ? 1 : 0, LongMath::saturatedAdd);
    }

    public boolean intersects(TimeSet other) {
        return (nulls && other.nulls) || ranges.asRanges().stream().anyMatch(other.ranges::intersects);
    }

    public TimeSet complement() {
        return new TimeSet(ranges.complement(), !nulls);
    }

    public TimeSet union(TimeSet other) {
        return unionOf(List.of(this, other));
    }

    public TimeSet minus(TimeSet other) {
        return new TimeSet(ranges.difference(other.ranges), nulls && !other.nulls);
    }

    public TimeSet intersection(TimeSet other) {
        return minus(other.complement());
    }

    /** All of each bucket that holds one of these times. Buckets are so many ticks long, and count from 1970. */
    public TimeSet inWholeBuckets(long bucket) {
        RangeSet<Long> whole = TreeRangeSet.create();
        for (Range<Long> range : ranges.asRanges()) {
            long start = startOf(range);
            long end = endOf(range);
            whole.add(range(
                    LongMath.saturatedSubtract(start, Math.floorMod(start, bucket)),
                    LongMath.saturatedAdd(end, Math.floorMod(-end, bucket))));
        }
        return new TimeSet(ImmutableRangeSet.copyOf(whole), nulls);
    }

    /** All times, cut between buckets into at most so many stretches, each with about as many of this set's buckets. */
    public List<TimeSet> cut(long stretches, long bucket) {
        long share = Math.max(1, Math.ceilDiv(buckets(bucket), stretches));
        List<TimeSet> pieces = new ArrayList<>();
        TimeSet rest = ALL;
        long room = share;
        for (Range<Long> range : inWholeBuckets(bucket).ranges.asRanges()) {
            long next = startOf(range) / bucket;
            long end = endOf(range) / bucket;
            for (; end - next > room; room = share) {
                next += room;
                pieces.add(rest.intersection(before(next * bucket)));
                rest = rest.minus(pieces.getLast());
            }
            room -= end - next;
        }
        pieces.add(rest);
        return pieces;
    }

    /** These times and, if they form more ranges than the limit, the shortest of the gaps between them. */
    public TimeSet inFewRanges(int limit) {
        int excess = ranges.asRanges().size() - limit;
        if (excess <= 0) {
            return this;
        }
        RangeSet<Long> filled = TreeRangeSet.create(ranges);
        ranges.complement().subRangeSet(ranges.span()).asRanges().stream()
                .sorted(Comparator.comparingLong(gap -> LongMath.saturatedSubtract(endOf(gap), startOf(gap))))
                .limit(excess)
                .forEach(filled::add);
        return new TimeSet(ImmutableRangeSet.copyOf(filled), nulls);
    }
}
