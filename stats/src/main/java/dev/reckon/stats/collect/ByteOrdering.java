package dev.reckon.stats.collect;

import static com.google.common.base.Preconditions.checkArgument;

import dev.reckon.stats.vector.BytesVector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Orders the rows of a vector of bytes, mostly by comparing their leading bytes as longs. */
final class ByteOrdering {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int ROW_BITS = 16;
    private static final int KEY_BYTES = Long.BYTES - ROW_BITS / Byte.SIZE;
    private static final int SHORT_RUN = 16;
    private static final int DEEPEST_KEY = 16 * KEY_BYTES;

    private ByteOrdering() {}

    static int compare(BytesVector vector, int row, int otherRow) {
        byte[] data = vector.data();
        return Arrays.compareUnsigned(
                data, vector.start(row), vector.end(row), data, vector.start(otherRow), vector.end(otherRow));
    }

    /** The first eight bytes, padded with zeros. Where those of two values differ, they compare as the values do. */
    static long prefix(byte[] data, int start, int end) {
        long bytes = 0;
        if (start + Long.BYTES <= data.length) {
            int length = Math.clamp(end - start, 0, Long.BYTES);
            // Two shifts, as one of 64 bits would do nothing.
            bytes = (long) LONGS.get(data, start) & ~(-1L >>> (length * 4) >>> (length * 4));
        } else {
            for (int at = start; at < end; at++) {
                bytes |= Byte.toUnsignedLong(data[at]) << (Long.SIZE - Byte.SIZE * (at - start + 1));
            }
        }
        return bytes ^ Long.MIN_VALUE;
    }

    /** Sorts rows of a vector of at most 65,536, by packing each into a long behind a few bytes of its value. */
    static void sort(BytesVector vector, int[] rows) {
        checkArgument(vector.size() <= 1 << ROW_BITS, "too many rows to pack");
        sort(vector, rows, new long[rows.length], 0, rows.length, 0);
    }

    private static void sort(BytesVector vector, int[] rows, long[] keys, int from, int to, int depth) {
        if (to - from <= SHORT_RUN || depth >= DEEPEST_KEY) {
            IntArrays.quickSort(rows, from, to, (row, otherRow) -> compare(vector, row, otherRow));
            return;
        }
        boolean bytesRemain = false;
        for (int i = from; i < to; i++) {
            int start = vector.start(rows[i]) + depth;
            int end = vector.end(rows[i]);
            bytesRemain |= end - start > KEY_BYTES;
            keys[i] = prefix(vector.data(), start, end) >> ROW_BITS << ROW_BITS | rows[i];
        }
        Arrays.sort(keys, from, to);
        for (int start = from, end = from; start < to; start = end) {
            for (long key = keys[start] >> ROW_BITS; end < to && keys[end] >> ROW_BITS == key; end++) {
                rows[end] = (int) keys[end] & ((1 << ROW_BITS) - 1);
            }
            if (end - start > 1) {
                sort(vector, rows, keys, start, end, bytesRemain ? depth + KEY_BYTES : DEEPEST_KEY);
            }
        }
    }
}
