package dev.reckon.engine.backend.calcite.aggregate;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes only the first row of each key on to a function. */
final class Distinct implements Accumulator {
    private final Function<Object[], @Nullable Object> keyOf;
    private final Accumulator function;
    private final Map<@Nullable Object, Object[]> seen = new LinkedHashMap<>();

    Distinct(Function<Object[], @Nullable Object> keyOf, Accumulator function) {
        this.keyOf = keyOf;
        this.function = function;
    }

    @Override
    public void add(Object[] row) {
        if (seen.putIfAbsent(keyOf.apply(row), row) == null) {
            function.add(row);
        }
    }

    @Override
    public void merge(Accumulator other) {
        ((Distinct) other).seen.values().forEach(this::add);
    }

    @Override
    public @Nullable Object result() {
        return function.result();
    }
}
