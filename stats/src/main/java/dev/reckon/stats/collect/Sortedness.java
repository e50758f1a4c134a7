package dev.reckon.stats.collect;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a column ascends, with NaN and then NULL last, and if so how many values it has. It costs nothing once
 * the answer is no.
 */
final class Sortedness {
    private boolean sorted = true;
    private boolean reachedNulls;
    private long distinct;
    private @Nullable Value last;

    void add(ColumnVector vector, int nullCount) {
        int values = vector.size() - nullCount;
        if (sorted && values > 0) {
            sorted = !(reachedNulls || vector instanceof OpaqueVector)
                    && nullsStartAt(vector, values)
                    && ascends(vector, values);
            last = sorted ? vector.value(values - 1) : null;
        }
        reachedNulls |= nullCount > 0;
    }

    boolean isSorted() {
        return sorted;
    }

    /** The exact number of different values, NaN included, if the column is sorted. */
    OptionalLong distinct() {
        return sorted ? OptionalLong.of(distinct) : OptionalLong.empty();
    }

    private static boolean nullsStartAt(ColumnVector vector, int firstNull) {
        int row = firstNull;
        while (row < vector.size() && vector.isNull(row)) {
            row++;
        }
        return row == vector.size();
    }

    private boolean ascends(ColumnVector vector, int end) {
        int order = last == null ? -1 : last.compareTo(Objects.requireNonNull(vector.value(0)));
        for (int row = 1; order <= 0; row++) {
            distinct += order >>> 31;
            if (row == end) {
                return true;
            }
            order = compareWithNext(vector, row - 1);
        }
        return false;
    }

    private static int compareWithNext(ColumnVector vector, int row) {
        if (vector instanceof LongVector longs) {
            return Long.compare(longs.values()[row], longs.values()[row + 1]);
        }
        if (vector instanceof DoubleVector doubles) {
            return Double.compare(doubles.values()[row] + 0.0, doubles.values()[row + 1] + 0.0);
        }
        return ByteOrdering.compare((BytesVector) vector, row, row + 1);
    }
}
