package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Bucketing;
import java.util.List;

/** How rows are spread over buckets, each of which can be worked on by itself. */
public sealed interface Partitioning {
    /** Partitioning that says nothing about a row's values. */
    enum Unkeyed implements Partitioning {
        /** All rows are in one bucket. */
        SINGLE,
        /** Any row may be in any bucket. */
        SCATTERED,
    }

    /** A row's bucket follows from these columns. */
    record Hashed(List<Integer> keys, Bucketing bucketing) implements Partitioning {}
}
