package dev.reckon.stats.collect;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Objects;

/** A vector's rows other than NULL and NaN, sorted into runs of equal values. */
final class SortedRuns {
    /** Strings that share a longer prefix than this are compared whole. */
    private static final int DEEPEST_KEY = 16 * ByteOrdering.KEY_BYTES;

    private final ColumnVector vector;
    private final int[] rows;
    private final long[] keys;
    private final RadixSort radix;
    private final IntArrayList starts = new IntArrayList();

    SortedRuns(ColumnVector vector) {
        this.vector = vector;
        this.rows = new int[vector.size()];
        this.keys = new long[vector.size()];
        this.radix = new RadixSort(keys, rows);
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            boolean nan = vector instanceof DoubleVector doubles && Double.isNaN(doubles.values()[row]);
            if (!nan && !vector.isNull(row)) {
                rows[count++] = row;
            }
        }
        sort(0, count, 0);
        starts.add(count);
    }

    /** The number of runs. */
    int size() {
        return starts.size() - 1;
    }

    int totalRows() {
        return starts.getInt(size());
    }

    int length(int run) {
        return starts.getInt(run + 1) - starts.getInt(run);
    }

    /** A row of the vector that has a run's value. */
    int row(int run) {
        return rows[starts.getInt(run)];
    }

    Value value(int run) {
        return Objects.requireNonNull(vector.value(row(run)));
    }

    /** Sorts rows that agree in so many leading bytes. */
    private void sort(int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            keys[i] = key(rows[i], depth);
        }
        radix.sort(from, to);
        for (int start = from, end = from; start < to; start = end) {
            while (end < to && keys[end] == keys[start]) {
                end++;
            }
            if (end - start == 1 || !(vector instanceof BytesVector strings && ByteOrdering.isPartial(keys[start]))) {
                starts.add(start);
            } else if (depth < DEEPEST_KEY) {
                sort(start, end, depth + ByteOrdering.KEY_BYTES);
            } else {
                sortWhole(strings, start, end);
            }
        }
    }

    private void sortWhole(BytesVector strings, int from, int to) {
        IntArrays.quickSort(rows, from, to, (row, otherRow) -> ByteOrdering.compare(strings, row, otherRow));
        for (int i = from; i < to; i++) {
            if (i == from || ByteOrdering.compare(strings, rows[i - 1], rows[i]) != 0) {
                starts.add(i);
            }
        }
    }

    private long key(int row, int depth) {
        if (vector instanceof BytesVector strings) {
            return ByteOrdering.key(strings.data(), strings.start(row) + depth, strings.end(row));
        }
        if (vector instanceof DoubleVector doubles) {
            // The bits of a negative float fall as it rises.
            long bits = Double.doubleToRawLongBits(doubles.values()[row] + 0.0);
            return bits ^ (bits >> 63 >>> 1);
        }
        return ((LongVector) vector).values()[row];
    }
}
