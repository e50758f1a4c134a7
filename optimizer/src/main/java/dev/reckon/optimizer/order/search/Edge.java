package dev.reckon.optimizer.order.search;

import org.apache.calcite.util.ImmutableBitSet;

/** A reason to join a set that holds {@code left} with one that holds {@code right}. */
record Edge(ImmutableBitSet left, ImmutableBitSet right) {
    static Edge between(int left, int right) {
        return new Edge(ImmutableBitSet.of(left), ImmutableBitSet.of(right));
    }

    boolean isSimple() {
        return left.cardinality() == 1 && right.cardinality() == 1;
    }

    boolean connects(ImmutableBitSet first, ImmutableBitSet second) {
        return (first.contains(left) && second.contains(right)) || (first.contains(right) && second.contains(left));
    }
}
