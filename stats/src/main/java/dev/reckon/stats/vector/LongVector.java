package dev.reckon.stats.vector;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Booleans, integers, short decimals, dates, times or timestamps. */
public record LongVector(ValueType type, int size, long[] values, long[] nulls) implements ColumnVector {
    @Override
    public @Nullable Value value(int row) {
        return isNull(row) ? null : Value.of(values[row]);
    }

    @Override
    public void hashAll(long[] hashes) {
        int scale = Hashes.scaleOf(type);
        for (int row = 0; row < size; row++) {
            hashes[row] = scale == 0 ? Hashes.ofLong(values[row]) : Hashes.ofDecimal(values[row], scale);
        }
    }

    @Override
    public long hash(int row) {
        return Hashes.ofDecimal(values[row], Hashes.scaleOf(type));
    }
}
