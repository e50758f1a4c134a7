package dev.reckon.optimizer.graph;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A part of a region as written, which says what a join or filter above it must wait for. The identities are numbered
 * as in {@code docs/join-order.md}.
 *
 * @param all its relations
 * @param inner those that are on the right of none of its directed joins
 * @param filtered those that its predicates need, apart from the predicates on the right of a directed join
 * @param joins its directed joins, each after those below it
 */
record Subtree(ImmutableBitSet all, ImmutableBitSet inner, ImmutableBitSet filtered, List<DirectedJoin> joins) {
    static Subtree of(int relation) {
        ImmutableBitSet alone = ImmutableBitSet.of(relation);
        return new Subtree(alone, alone, ImmutableBitSet.of(), List.of());
    }

    /** The inner join of this and another. */
    Subtree with(Subtree other) {
        return new Subtree(
                all.union(other.all),
                inner.union(other.inner),
                filtered.union(other.filtered),
                ImmutableList.<DirectedJoin>builder()
                        .addAll(joins)
                        .addAll(other.joins)
                        .build());
    }

    /** A directed join with this on its left. */
    Subtree directedAt(Subtree other, DirectedJoin join) {
        return new Subtree(
                all.union(other.all),
                inner,
                filtered,
                ImmutableList.<DirectedJoin>builder()
                        .addAll(joins)
                        .addAll(other.joins)
                        .add(join)
                        .build());
    }

    Subtree filteredOn(ImmutableBitSet relations) {
        return new Subtree(all, inner, filtered.union(relations), joins);
    }

    /** Some relations, and both sides of every join that must run before their columns have their final values. */
    ImmutableBitSet withPaddingJoins(ImmutableBitSet relations) {
        ImmutableBitSet needed = relations;
        ImmutableBitSet before;
        do {
            before = needed;
            for (DirectedJoin join : joins.reversed()) {
                if (join.right().intersects(needed)) {
                    needed = needed.union(join.left()).union(join.right());
                }
            }
        } while (!needed.equals(before));
        return needed;
    }

    /**
     * The fewest relations that a directed join needs on its left, when this is written there.
     *
     * @param referenced the relations that its condition reads
     * @param canPrecede whether it may run inside the right of a lower left join, by identity 3
     */
    ImmutableBitSet neededToKeep(ImmutableBitSet referenced, Predicate<DirectedJoin> canPrecede) {
        ImmutableBitSet needed = referenced.intersect(all);
        if (needed.isEmpty()) {
            return ImmutableBitSet.of(inner.nth(0));
        }
        for (DirectedJoin lower : joins) {
            if (lower.right().intersects(needed) && !(lower.type() == JoinRelType.LEFT && canPrecede.test(lower))) {
                return withPaddingJoins(needed);
            }
        }
        return needed;
    }

    /**
     * The fewest relations that a left join needs on its right, when this is written there.
     *
     * @param referenced the relations that its condition reads
     * @param canFollow whether a lower left join may run after it instead, by identity 3
     */
    ImmutableBitSet neededToPad(ImmutableBitSet referenced, Predicate<DirectedJoin> canFollow) {
        ImmutableBitSet needed = inner.union(filtered).union(referenced.intersect(all));
        for (DirectedJoin lower : joins) {
            if (!(lower.type() == JoinRelType.LEFT && canFollow.test(lower))) {
                needed = needed.union(lower.right());
            }
        }
        return withPaddingJoins(needed);
    }
}
