package dev.reckon.engine.backend.calcite.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that needs all of its rows at once. */
final class AllRows implements Accumulator {
    private final Function<List<Object[]>, @Nullable Object> finish;
    private final List<Object[]> rows = new ArrayList<>();

    AllRows(Function<List<Object[]>, @Nullable Object> finish) {
        this.finish = finish;
    }

    @Override
    public void add(Object[] row) {
        rows.add(row);
    }

    @Override
    public void merge(Accumulator other) {
        rows.addAll(((AllRows) other).rows);
    }

    @Override
    public @Nullable Object result() {
        return finish.apply(rows);
    }
}
