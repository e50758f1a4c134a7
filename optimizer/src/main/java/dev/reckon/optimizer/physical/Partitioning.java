package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Bucketing;
import java.util.List;

/** How rows are spread over buckets, each of which can be worked on by itself. */
public sealed interface Partitioning {
    /** All rows are in one bucket. */
    Partitioning SINGLE = new Single();

    /** How many buckets there are. */
    int buckets();

    /** The class of {@link #SINGLE}. */
    record Single() implements Partitioning {
        @Override
        public int buckets() {
            return 1;
        }
    }

    /** Any row may be in any bucket. Their number is only an estimate. */
    record Scattered(int buckets) implements Partitioning {}

    /** A row's bucket follows from these columns. */
    record Hashed(List<Integer> keys, Bucketing bucketing) implements Partitioning {
        @Override
        public int buckets() {
            return bucketing.count();
        }
    }
}
