package dev.reckon.engine.backend.calcite.aggregate;

import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** A field's values other than NULL, combined in pairs, such as their sum or their least. */
final class Fold implements Accumulator {
    /**
     * What all groups of a call share.
     *
     * @param finish from the combined value, which is null if there were none, and the number of values
     */
    record Definition(
            int field, BinaryOperator<Object> combine, BiFunction<@Nullable Object, Long, @Nullable Object> finish) {
        Definition(int field, BinaryOperator<Object> combine) {
            this(field, combine, (value, _) -> value);
        }

        Accumulator start() {
            return new Fold(this);
        }
    }

    private final Definition definition;
    private @Nullable Object combined;
    private long count;

    private Fold(Definition definition) {
        this.definition = definition;
    }

    @Override
    public void add(Object[] row) {
        take(row[definition.field], 1);
    }

    @Override
    public void merge(Accumulator other) {
        take(((Fold) other).combined, ((Fold) other).count);
    }

    @Override
    public @Nullable Object result() {
        return definition.finish.apply(combined, count);
    }

    private void take(@Nullable Object value, long values) {
        if (value != null) {
            combined = combined == null ? value : definition.combine.apply(combined, value);
            count += values;
        }
    }
}
