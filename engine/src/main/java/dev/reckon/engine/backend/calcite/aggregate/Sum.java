package dev.reckon.engine.backend.calcite.aggregate;

import dev.reckon.engine.backend.calcite.value.Numbers;
import java.math.BigDecimal;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The sum of a field's values other than NULL. That of exact numbers is exact, so the order of rows cannot make it
 * overflow. Integers and doubles add up in place: with many groups, a new object for each row keeps the collector busy.
 */
final class Sum implements Accumulator {
    /**
     * What all groups of a call share.
     *
     * @param finish from the sum, which is null if there were no values, and their number
     */
    record Definition(int field, BiFunction<@Nullable Number, Long, @Nullable Object> finish) {
        Accumulator start() {
            return new Sum(this);
        }
    }

    private final Definition definition;
    private long count;
    private long integers;
    private boolean floating;
    /** Adding to this zero keeps the sign of either. */
    private double doubles = -0.0;
    /** Decimals, and the integers that did not fit. */
    private @Nullable BigDecimal rest;

    private Sum(Definition definition) {
        this.definition = definition;
    }

    @Override
    public void add(Object[] row) {
        take((Number) row[definition.field], 1);
    }

    @Override
    public void merge(Accumulator other) {
        take(((Sum) other).total(), ((Sum) other).count);
    }

    @Override
    public @Nullable Object result() {
        return definition.finish.apply(total(), count);
    }

    private void take(@Nullable Number value, long values) {
        if (value == null) {
            return;
        }
        count += values;
        if (value instanceof Long integer && fits(integers, integer)) {
            integers += integer;
        } else if (value instanceof Double real) {
            floating = true;
            doubles += real;
        } else {
            rest = rest == null ? Numbers.exact(value) : rest.add(Numbers.exact(value));
        }
    }

    private static boolean fits(long a, long b) {
        return ((a ^ (a + b)) & (b ^ (a + b))) >= 0;
    }

    private @Nullable Number total() {
        if (count == 0) {
            return null;
        }
        if (floating) {
            return doubles;
        }
        return rest == null ? (Number) integers : rest.add(BigDecimal.valueOf(integers));
    }
}
