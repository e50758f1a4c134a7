package dev.reckon.engine.backend.calcite.aggregate;

import org.jspecify.annotations.Nullable;

/** The state of one aggregate call over one group. A new function is one of these, and a line in {@link Functions}. */
public interface Accumulator {
    /** Takes a row of the aggregate's input. */
    void add(Object[] row);

    /** Takes the rows that another state of the same call has taken. */
    void merge(Accumulator other);

    /** The datum for the rows so far. More may follow. */
    @Nullable
    Object result();
}
