package dev.reckon.stats.collect;

import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import java.util.Arrays;

/**
 * Widens bounds to hold a vector of bytes. It finds the least and greatest {@linkplain ByteOrdering#key key} with no
 * branch on the data, and compares whole values only where one of those could move a bound.
 */
final class ByteBounds {
    private ByteBounds() {}

    /**
     * @param keys an array to work in, at least as long as the vector
     */
    static Bounds widen(Bounds bounds, BytesVector vector, long[] keys) {
        byte[] min = ((Value.OfBytes) bounds.min()).bytes();
        byte[] max = ((Value.OfBytes) bounds.max()).bytes();
        int shared = Math.max(0, Arrays.mismatch(min, max));
        int skipped = shared >= ByteOrdering.KEY_BYTES / 2 && allStartWith(vector, min, shared) ? shared : 0;
        long[] nulls = vector.nulls();
        long minKey = ByteOrdering.key(min, skipped, min.length);
        long maxKey = ByteOrdering.key(max, skipped, max.length);
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < vector.size(); row++) {
            if (!ColumnVector.isSet(nulls, row)) {
                long key = ByteOrdering.key(vector.data(), vector.start(row) + skipped, vector.end(row));
                keys[row] = key;
                least = Math.min(least, key);
                greatest = Math.max(greatest, key);
            }
        }
        boolean mayLower = least < minKey || (least == minKey && ByteOrdering.isPartial(least));
        boolean mayRaise = greatest > maxKey || (greatest == maxKey && ByteOrdering.isPartial(greatest));
        return new Bounds(
                mayLower ? extreme(min, vector, keys, least, -1) : bounds.min(),
                mayRaise ? extreme(max, vector, keys, greatest, 1) : bounds.max());
    }

    private static boolean allStartWith(BytesVector vector, byte[] prefix, int length) {
        long[] nulls = vector.nulls();
        for (int row = 0; row < vector.size(); row++) {
            int start = vector.start(row);
            if (!ColumnVector.isSet(nulls, row)
                    && !Arrays.equals(
                            vector.data(), start, Math.min(start + length, vector.end(row)), prefix, 0, length)) {
                return false;
            }
        }
        return true;
    }

    /** The value furthest in a direction, among a bound and the rows with the given key. */
    private static Value extreme(byte[] bound, BytesVector vector, long[] keys, long key, int direction) {
        int best = -1;
        for (int row = 0; row < vector.size(); row++) {
            if (keys[row] == key && !vector.isNull(row)) {
                int order = best < 0 ? vector.compare(row, bound) : ByteOrdering.compare(vector, row, best);
                best = order * direction > 0 ? row : best;
            }
        }
        return best < 0 ? Value.of(bound) : vector.valueAt(best);
    }
}
