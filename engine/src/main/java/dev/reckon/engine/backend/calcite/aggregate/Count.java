package dev.reckon.engine.backend.calcite.aggregate;

import java.util.function.Predicate;

/** The number of rows that pass a test. */
final class Count implements Accumulator {
    private final Predicate<Object[]> counts;
    private long count;

    Count(Predicate<Object[]> counts) {
        this.counts = counts;
    }

    @Override
    public void add(Object[] row) {
        if (counts.test(row)) {
            count++;
        }
    }

    @Override
    public void merge(Accumulator other) {
        count += ((Count) other).count;
    }

    @Override
    public Object result() {
        return count;
    }
}
