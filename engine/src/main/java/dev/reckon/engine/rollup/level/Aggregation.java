package dev.reckon.engine.rollup.level;

import dev.reckon.engine.catalog.Names;
import dev.reckon.stats.sketch.SketchFamily;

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
    /** Built from values, it adds 1 for each. */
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

    /** The family of a sketch. */
    public SketchFamily family() {
        return SketchFamily.valueOf(name());
    }

    @Override
    public String toString() {
        return Names.key(name());
    }
}
