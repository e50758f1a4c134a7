package dev.reckon.engine.rollup.level;

import dev.reckon.engine.catalog.Names;

/** What a level does with the rows that it is built from, once their times are rounded. */
public enum MergeType {
    /** Keeps them all. */
    CONCAT,
    /** Aggregates those with the same time and dimensions. */
    ROLLUP,
    /** Keeps one of those that are equal in every column. */
    DEDUP;

    @Override
    public String toString() {
        return Names.key(name());
    }
}
