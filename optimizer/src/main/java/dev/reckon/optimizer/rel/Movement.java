package dev.reckon.optimizer.rel;

import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/** What an exchange does with the buckets of its input. */
public sealed interface Movement {
    /**
     * Bucket {@code i} becomes part of bucket {@code i % buckets}.
     *
     * @param buckets how many are left; 1 gathers all rows in one place
     * @param order the order that the buckets have and are merged in, or none
     */
    record Combine(int buckets, List<RelFieldCollation> order) implements Movement {}

    /** Each row goes to the bucket that its keys hash to. */
    record Repartition(List<Integer> keys, Bucketing bucketing) implements Movement {}

    /** Every worker gets every row. */
    record Broadcast() implements Movement {}
}
