package dev.reckon.optimizer.estimate;

import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** One side of a join, in the numbering of the columns that the join's condition uses. */
interface JoinSide {
    double rows();

    boolean holds(int column);

    /** The distinct combinations of some of its columns. */
    double groups(ImmutableBitSet columns);

    @Nullable
    Key keyWithin(ImmutableBitSet columns);

    /** An operator whose fields are numbered from {@code first}. */
    record OfNode(NodeEstimate node, int first) implements JoinSide {
        @Override
        public double rows() {
            return node.count();
        }

        @Override
        public boolean holds(int column) {
            return column >= first && column < first + node.fieldCount();
        }

        @Override
        public double groups(ImmutableBitSet columns) {
            return node.groups(columns.shift(-first)).rows();
        }

        @Override
        public @Nullable Key keyWithin(ImmutableBitSet columns) {
            return node.keyWithin(columns.shift(-first));
        }
    }
}
