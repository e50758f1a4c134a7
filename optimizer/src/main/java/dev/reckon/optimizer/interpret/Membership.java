package dev.reckon.optimizer.interpret;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.optimizer.interpret.range.LikePattern;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.util.RangeSets;

/** The tight loops that find the rows whose value is in a set, or fits a pattern. What they say of NULLs is noise. */
final class Membership {
    /** Up to so many ranges, a pass over the rows for each beats a binary search. */
    private static final int FEW_RANGES = 4;

    private Membership() {}

    static long[] rowsIn(ColumnVector vector, ValueSet set) {
        if (set.hasAllValues() || !set.hasValues()) {
            return set.hasValues() ? Masks.all(vector.size()) : Masks.none(vector.size());
        }
        if (set.otherValues().rangeCount() < set.rangeCount()) {
            return Masks.minus(Masks.all(vector.size()), rowsIn(vector, set.otherValues()));
        }
        return switch (vector) {
            case LongVector longs -> keysIn(longs.values(), longs.size(), set.ranges());
            case DoubleVector doubles -> keysIn(keys(doubles), doubles.size(), set.ranges());
            case BytesVector bytes -> byEntry(bytes, entries -> bytesIn(entries, set));
            case OpaqueVector _ -> throw new IllegalArgumentException("an opaque column has no values");
        };
    }

    static long[] rowsLike(BytesVector vector, LikePattern pattern) {
        return byEntry(vector, entries -> {
            long[] matches = Masks.none(entries.size());
            byte[] data = entries.data();
            int[] offsets = entries.offsets();
            for (int row = 0; row < entries.size(); row++) {
                matches[row >>> 6] |= (pattern.matches(data, offsets[row], offsets[row + 1]) ? 1L : 0L) << row;
            }
            return matches;
        });
    }

    /** Longs that compare as the floats do. */
    static long[] keys(DoubleVector vector) {
        double[] values = vector.values();
        long[] keys = new long[vector.size()];
        for (int row = 0; row < keys.length; row++) {
            keys[row] = key(values[row]);
        }
        return keys;
    }

    private static long key(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static long key(Value end, BoundType type, int inward) {
        long key = end instanceof Value.OfDouble(double number) ? key(number) : ((Value.OfLong) end).value();
        return type == BoundType.OPEN ? key + inward : key;
    }

    private static long[] keysIn(long[] keys, int rows, List<Range<Value>> ranges) {
        long[] lows = new long[ranges.size()];
        long[] highs = new long[ranges.size()];
        for (int i = 0; i < lows.length; i++) {
            Range<Value> range = ranges.get(i);
            lows[i] = range.hasLowerBound() ? key(range.lowerEndpoint(), range.lowerBoundType(), 1) : Long.MIN_VALUE;
            highs[i] = range.hasUpperBound() ? key(range.upperEndpoint(), range.upperBoundType(), -1) : Long.MAX_VALUE;
        }
        long[] matches = Masks.none(rows);
        if (lows.length > FEW_RANGES) {
            addSearched(keys, rows, lows, highs, matches);
            return matches;
        }
        for (int i = 0; i < lows.length; i++) {
            if (lows[i] <= highs[i]) {
                addBetween(keys, rows, lows[i], highs[i], matches);
            }
        }
        return matches;
    }

    private static void addBetween(long[] keys, int rows, long low, long high, long[] matches) {
        long width = high - low;
        for (int word = 0; word < matches.length; word++) {
            int first = word << 6;
            long outside = 0;
            int row = Math.min(first + Long.SIZE, rows);
            long present = -1L >>> (first - row);
            while (--row >= first) {
                // The borrow of the unsigned (width - offset): a branch here would be mispredicted half the time.
                long offset = keys[row] - low;
                outside = outside << 1 | ((~width & offset) | ((~width | offset) & (width - offset))) >>> 63;
            }
            matches[word] |= ~outside & present;
        }
    }

    private static void addSearched(long[] keys, int rows, long[] lows, long[] highs, long[] matches) {
        for (int row = 0; row < rows; row++) {
            long key = keys[row];
            int at = 0;
            for (int left = lows.length; left > 1; left -= left >>> 1) {
                int middle = at + (left >>> 1);
                at = lows[middle] <= key ? middle : at;
            }
            matches[row >>> 6] |= (lows[at] <= key && key <= highs[at] ? 1L : 0L) << row;
        }
    }

    /** Tests each entry of a dictionary once. */
    private static long[] byEntry(BytesVector vector, EntryTest test) {
        long[] entries = test.matches(vector.dictionary());
        int[] codes = vector.codes();
        if (codes == null) {
            return entries;
        }
        long[] matches = Masks.none(vector.size());
        for (int word = 0; word < matches.length; word++) {
            long bits = 0;
            for (int row = Math.min((word + 1) << 6, vector.size()) - 1; row >= word << 6; row--) {
                bits = bits << 1 | ((entries[codes[row] >>> 6] >>> codes[row]) & 1);
            }
            matches[word] = bits;
        }
        return matches;
    }

    private interface EntryTest {
        long[] matches(BytesVector entries);
    }

    private static long[] bytesIn(BytesVector entries, ValueSet set) {
        List<Range<Value>> ranges = set.ranges();
        if (ranges.size() <= 2 * FEW_RANGES && ranges.stream().allMatch(RangeSets::isPoint)) {
            long[] matches = Masks.none(entries.size());
            ranges.forEach(point -> addEqual(entries, bytes(point.lowerEndpoint()), matches));
            return matches;
        }
        long[] matches = Masks.none(entries.size());
        for (int row = 0; row < entries.size(); row++) {
            int low = 0;
            int high = ranges.size() - 1;
            while (low <= high) {
                int middle = (low + high) >>> 1;
                int side = side(entries, row, ranges.get(middle));
                if (side == 0) {
                    Masks.add(matches, row);
                    break;
                }
                low = side > 0 ? middle + 1 : low;
                high = side < 0 ? middle - 1 : high;
            }
        }
        return matches;
    }

    private static void addEqual(BytesVector entries, byte[] wanted, long[] matches) {
        byte[] data = entries.data();
        int[] offsets = entries.offsets();
        for (int row = 0; row < entries.size(); row++) {
            int start = offsets[row];
            int end = offsets[row + 1];
            if (end - start == wanted.length && Arrays.equals(data, start, end, wanted, 0, wanted.length)) {
                Masks.add(matches, row);
            }
        }
    }

    /** Negative if a row is below a range, positive if above, and 0 within. */
    private static int side(BytesVector entries, int row, Range<Value> range) {
        if (range.hasLowerBound()) {
            int order = entries.compare(row, bytes(range.lowerEndpoint()));
            if (order < 0 || (order == 0 && range.lowerBoundType() == BoundType.OPEN)) {
                return -1;
            }
        }
        if (range.hasUpperBound()) {
            int order = entries.compare(row, bytes(range.upperEndpoint()));
            return order > 0 || (order == 0 && range.upperBoundType() == BoundType.OPEN) ? 1 : 0;
        }
        return 0;
    }

    private static byte[] bytes(Value value) {
        return ((Value.OfBytes) value).bytes();
    }
}
