package dev.reckon.stats.vector;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Floats. The array may hold NaN and -0.0. */
public record DoubleVector(int size, double[] values, long[] nulls) implements ColumnVector {
    @Override
    public ValueType type() {
        return ValueType.FLOAT;
    }

    @Override
    public @Nullable Value value(int row) {
        return isNull(row) ? null : Value.of(values[row]);
    }

    @Override
    public void hashAll(long[] hashes) {
        for (int row = 0; row < size; row++) {
            hashes[row] = hash(row);
        }
    }

    @Override
    public long hash(int row) {
        return Hashes.ofDouble(values[row]);
    }
}
