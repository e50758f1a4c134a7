package dev.reckon.optimizer.linked;

import dev.reckon.stats.vector.ColumnVector;
import java.util.Arrays;
import java.util.List;

/** Sets of sampled rows, as the interpreter's words of bits. */
final class RowSets {
    private RowSets() {}

    static long[] both(long[] first, long[] second) {
        long[] both = new long[first.length];
        Arrays.setAll(both, word -> first[word] & second[word]);
        return both;
    }

    /** Those of so many rows that are in every set. */
    static long[] inAll(List<long[]> sets, int rows) {
        long[] all = new long[ColumnVector.words(rows)];
        Arrays.fill(all, -1L);
        all[all.length - 1] >>>= -rows;
        for (long[] set : sets) {
            for (int word = 0; word < all.length; word++) {
                all[word] &= set[word];
            }
        }
        return all;
    }

    static int size(long[] set) {
        int size = 0;
        for (long word : set) {
            size += Long.bitCount(word);
        }
        return size;
    }

    static boolean has(long[] set, int row) {
        return (set[row >>> 6] & (1L << row)) != 0;
    }

    static long[] whereEqual(ColumnVector first, ColumnVector second) {
        long[] equal = new long[ColumnVector.words(first.size())];
        for (int row = 0; row < first.size(); row++) {
            if (!first.isNull(row) && !second.isNull(row) && first.hash(row) == second.hash(row)) {
                equal[row >>> 6] |= 1L << row;
            }
        }
        return equal;
    }

    static int[] members(long[] set) {
        int[] members = new int[size(set)];
        int found = 0;
        for (int word = 0; word < set.length; word++) {
            for (long bits = set[word]; bits != 0; bits &= bits - 1) {
                members[found++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return members;
    }
}
