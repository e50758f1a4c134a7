package dev.reckon.stats.vector;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import org.jspecify.annotations.Nullable;

/** A column of which only the NULLs are known. */
public record OpaqueVector(int size, long[] nulls) implements ColumnVector {
    @Override
    public ValueType type() {
        return ValueType.OPAQUE;
    }

    @Override
    public @Nullable Value value(int row) {
        throw new UnsupportedOperationException("an opaque column has no values");
    }

    @Override
    public void hashAll(long[] hashes) {
        throw new UnsupportedOperationException("an opaque column has no values");
    }

    @Override
    public long hash(int row) {
        throw new UnsupportedOperationException("an opaque column has no values");
    }
}
