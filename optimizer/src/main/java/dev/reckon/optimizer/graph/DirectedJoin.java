package dev.reckon.optimizer.graph;

import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A join whose sides play different parts. It can run wherever one input holds {@code left} and the other
 * {@code right}.
 *
 * @param type {@code LEFT}, {@code SEMI}, {@code ANTI} or {@code LEFT_MARK}; a right join has its sides swapped
 * @param left the fewest relations that the side whose rows are kept must hold
 * @param right the fewest relations that the other side must hold
 * @param condition over the graph's columns
 * @param columns the columns that the condition reads
 * @param mark the column that a mark join adds, or -1
 */
public record DirectedJoin(
        JoinRelType type,
        ImmutableBitSet left,
        ImmutableBitSet right,
        RexNode condition,
        ImmutableBitSet columns,
        int mark) {

    /** Whether a plan for this set of relations has done this join. */
    public boolean isWithin(ImmutableBitSet set) {
        return set.contains(left) && set.contains(right);
    }
}
