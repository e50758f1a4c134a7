package dev.reckon.stats.collect;

import java.util.Arrays;

/** Sorts rows by long keys, several times as fast as by comparisons: it makes a pass for each byte that varies. */
final class RadixSort {
    private static final int FEW = 40;
    private static final int DIGITS = 1 << Byte.SIZE;

    private final long[] keys;
    private final int[] rows;
    private final long[] movedKeys;
    private final int[] movedRows;
    private final int[] next = new int[DIGITS + 1];

    /** Sorts within these arrays, which are equally long. */
    RadixSort(long[] keys, int[] rows) {
        this.keys = keys;
        this.rows = rows;
        this.movedKeys = new long[keys.length];
        this.movedRows = new int[rows.length];
    }

    void sort(int from, int to) {
        long varying = 0;
        boolean ascending = true;
        for (int i = from + 1; i < to; i++) {
            varying |= keys[i] ^ keys[from];
            ascending &= keys[i - 1] <= keys[i];
        }
        if (ascending || to - from <= FEW) {
            insertionSort(from, to);
            return;
        }
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((varying >>> shift & (DIGITS - 1)) != 0) {
                sortByByte(from, to, shift);
            }
        }
    }

    private void sortByByte(int from, int to, int shift) {
        Arrays.fill(next, 0);
        for (int i = from; i < to; i++) {
            next[digit(keys[i], shift) + 1]++;
        }
        for (int digit = 1; digit < DIGITS; digit++) {
            next[digit] += next[digit - 1];
        }
        for (int i = from; i < to; i++) {
            int place = next[digit(keys[i], shift)]++;
            movedKeys[place] = keys[i];
            movedRows[place] = rows[i];
        }
        System.arraycopy(movedKeys, 0, keys, from, to - from);
        System.arraycopy(movedRows, 0, rows, from, to - from);
    }

    private static int digit(long key, int shift) {
        return (int) ((key ^ Long.MIN_VALUE) >>> shift) & (DIGITS - 1);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            int row = rows[i];
            int place = i;
            for (; place > from && keys[place - 1] > key; place--) {
                keys[place] = keys[place - 1];
                rows[place] = rows[place - 1];
            }
            keys[place] = key;
            rows[place] = row;
        }
    }
}
