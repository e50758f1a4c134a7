package dev.reckon.optimizer.physical;

import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What an aggregate with one grouping set needs of its input, and what it passes on.
 *
 * @param keys its keys, as the input's properties name them
 */
record Grouping(ImmutableBitSet keys, Passage passage) {
    Grouping(Aggregate aggregate, EqualColumns input) {
        this(
                aggregate.getGroupSet().asList().stream()
                        .map(input::nameOf)
                        .collect(ImmutableBitSet.toImmutableBitSet()),
                Passage.toKeys(aggregate, input));
    }

    /** Whether each bucket can be grouped by itself. With no keys, even an empty bucket would return a row. */
    boolean fits(PhysicalProperties input) {
        return keys.isEmpty() ? input.isSingle() : input.keepsTogether(keys);
    }

    boolean streams(PhysicalProperties input) {
        return !keys.isEmpty() && input.keepsAdjacent(keys);
    }

    /** The properties of the groups, when each bucket is grouped by itself. */
    PhysicalProperties output(PhysicalProperties input) {
        return passage.apply(input.rearranged(input.partitioning(), streams(input) ? input.order() : List.of()));
    }
}
