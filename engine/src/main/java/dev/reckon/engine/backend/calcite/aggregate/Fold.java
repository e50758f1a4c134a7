package dev.reckon.engine.backend.calcite.aggregate;

import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** A field's values other than NULL, combined in pairs, such as their least. */
final class Fold implements Accumulator {
    private final int field;
    private final BinaryOperator<Object> combine;
    private @Nullable Object combined;

    Fold(int field, BinaryOperator<Object> combine) {
        this.field = field;
        this.combine = combine;
    }

    @Override
    public void add(Object[] row) {
        take(row[field]);
    }

    @Override
    public void merge(Accumulator other) {
        take(other.result());
    }

    @Override
    public @Nullable Object result() {
        return combined;
    }

    private void take(@Nullable Object value) {
        if (value != null) {
            combined = combined == null ? value : combine.apply(combined, value);
        }
    }
}
