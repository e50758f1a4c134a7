package dev.reckon.stats.collect;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;

/** Visits a vector's distinct values other than NULL and NaN, in order, each with its number of rows. */
final class SortedRuns {
    private SortedRuns() {}

    static void forEach(ColumnVector vector, ObjIntConsumer<Value> visitor) {
        int[] rows = rowsWithValues(vector);
        switch (vector) {
            case LongVector longs -> {
                long[] sorted = new long[rows.length];
                Arrays.setAll(sorted, i -> longs.values()[rows[i]]);
                Arrays.sort(sorted);
                visit(rows.length, i -> sorted[i] == sorted[i - 1], i -> Value.of(sorted[i]), visitor);
            }
            case DoubleVector doubles -> {
                double[] sorted = new double[rows.length];
                Arrays.setAll(sorted, i -> doubles.values()[rows[i]]);
                Arrays.sort(sorted);
                visit(rows.length, i -> sorted[i] == sorted[i - 1], i -> Value.of(sorted[i]), visitor);
            }
            case BytesVector strings -> {
                ByteOrdering.sort(strings, rows);
                visit(
                        rows.length,
                        i -> ByteOrdering.compare(strings, rows[i], rows[i - 1]) == 0,
                        i -> strings.valueAt(rows[i]),
                        visitor);
            }
            case OpaqueVector _ -> {}
        }
    }

    static int countValues(ColumnVector vector) {
        return rowsWithValues(vector).length;
    }

    private static int[] rowsWithValues(ColumnVector vector) {
        int[] rows = new int[vector.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            if (!vector.isNull(row)
                    && !(vector instanceof DoubleVector doubles && Double.isNaN(doubles.values()[row]))) {
                rows[count++] = row;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    private static void visit(
            int size, IntPredicate equalsPrevious, IntFunction<Value> value, ObjIntConsumer<Value> visitor) {
        for (int start = 0, end = 1; start < size; end++) {
            if (end == size || !equalsPrevious.test(end)) {
                visitor.accept(value.apply(start), end - start);
                start = end;
            }
        }
    }
}
