package dev.reckon.stats.collect;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells whether a column ascends, with NaN and then NULL last. It costs nothing once the answer is no. */
final class Sortedness {
    private boolean sorted = true;
    private boolean reachedNulls;
    private @Nullable Value last;

    void add(ColumnVector vector, int nullCount) {
        int values = vector.size() - nullCount;
        if (sorted && values > 0) {
            sorted = !reachedNulls && nullsStartAt(vector, values) && ascends(vector, values) && followsLast(vector);
            last = sorted ? vector.value(values - 1) : null;
        }
        reachedNulls |= nullCount > 0;
    }

    boolean isSorted() {
        return sorted;
    }

    private boolean followsLast(ColumnVector vector) {
        return last == null || last.compareTo(Objects.requireNonNull(vector.value(0))) <= 0;
    }

    private static boolean nullsStartAt(ColumnVector vector, int firstNull) {
        int row = firstNull;
        while (row < vector.size() && vector.isNull(row)) {
            row++;
        }
        return row == vector.size();
    }

    private static boolean ascends(ColumnVector vector, int end) {
        int row = 1;
        switch (vector) {
            case LongVector longs -> {
                long[] values = longs.values();
                while (row < end && values[row - 1] <= values[row]) {
                    row++;
                }
            }
            case DoubleVector doubles -> {
                double[] values = doubles.values();
                while (row < end && (values[row - 1] <= values[row] || Double.isNaN(values[row]))) {
                    row++;
                }
            }
            case BytesVector strings -> {
                while (row < end && ByteOrdering.compare(strings, row - 1, row) <= 0) {
                    row++;
                }
            }
            case OpaqueVector _ -> row = 0;
        }
        return row == end;
    }
}
