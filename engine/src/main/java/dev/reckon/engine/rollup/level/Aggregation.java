package dev.reckon.engine.rollup.level;

/** What a metric keeps of its values. */
public enum Aggregation {
    SUM,
    MIN,
    MAX,
    /** The value at the earliest time, and among equal times the greatest. Rows with a NULL in either never win. */
    FIRST,
    /** The same at the latest time. */
    LAST,
    THETA,
    HLL,
    CPC,
    TUPLE,
    KLL;

    /** Whether the rows' times decide. */
    public boolean isByTime() {
        return this == FIRST || this == LAST;
    }

    /** Whether it is a sketch: built from values or, if the source column is binary, merged from stored ones. */
    public boolean isSketch() {
        return compareTo(THETA) >= 0;
    }
}
