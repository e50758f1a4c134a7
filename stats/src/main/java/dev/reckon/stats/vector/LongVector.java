package dev.reckon.stats.vector;

import dev.reckon.stats.value.Kind;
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
    public long hash(int row) {
        return type.kind() == Kind.DECIMAL ? Hashes.ofDecimal(values[row], type.scale()) : Hashes.ofLong(values[row]);
    }
}
