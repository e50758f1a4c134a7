package dev.reckon.optimizer.estimate;

import org.apache.calcite.util.ImmutableBitSet;

/** The sizes of the sub-joins of one join graph. An answer depends on the set alone, not on what was asked before. */
public interface JoinEstimates {
    /** The rows of the join of some relations, after every predicate and directed join that lies within them. */
    RowEstimate rows(ImmutableBitSet relations);

    /** The distinct combinations of some of the graph's columns in that join, NULL counting as a value. */
    RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet columns);
}
