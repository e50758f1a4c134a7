package dev.reckon.optimizer.interpret;

import dev.reckon.stats.vector.ColumnVector;
import java.util.Arrays;

/** Sets of rows, a bit each. The operations make new arrays of their first operand's length. */
final class Masks {
    private Masks() {}

    static long[] none(int rows) {
        return new long[ColumnVector.words(rows)];
    }

    static long[] all(int rows) {
        long[] mask = none(rows);
        Arrays.fill(mask, -1L);
        if (rows % Long.SIZE != 0) {
            mask[mask.length - 1] = (1L << rows) - 1;
        }
        return mask;
    }

    static boolean has(long[] mask, int row) {
        return (mask[row >>> 6] & (1L << row)) != 0;
    }

    static void add(long[] mask, int row) {
        mask[row >>> 6] |= 1L << row;
    }

    static long[] or(long[] left, long[] right) {
        long[] result = new long[left.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = left[i] | right[i];
        }
        return result;
    }

    static long[] and(long[] left, long[] right) {
        long[] result = new long[left.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = left[i] & right[i];
        }
        return result;
    }

    static long[] minus(long[] left, long[] right) {
        long[] result = new long[left.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = left[i] & ~right[i];
        }
        return result;
    }
}
