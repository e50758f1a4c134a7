package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.DirectedJoin;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/**
 * The join that brings two sets of relations together.
 *
 * @param directed the directed join that is done here, or null for an inner join
 * @param flipped whether the directed join's left lies in the second set
 * @param keyed whether an equality between the two sets allows a hash join
 * @param canBuildLeft whether the target can hold the left input in memory instead of the right
 */
public record Link(@Nullable DirectedJoin directed, boolean flipped, boolean keyed, boolean canBuildLeft) {
    static final Link INNER_KEYED = new Link(null, false, true, true);
    static final Link INNER_UNKEYED = new Link(null, false, false, true);

    /** The type of the join, with the side whose rows are kept on the left. */
    public JoinRelType type() {
        return directed == null ? JoinRelType.INNER : directed.type();
    }

    Link flip() {
        return new Link(directed, !flipped, keyed, canBuildLeft);
    }
}
