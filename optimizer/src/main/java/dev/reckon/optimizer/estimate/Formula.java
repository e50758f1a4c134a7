package dev.reckon.optimizer.estimate;

import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** The estimates of one operator from those of its inputs. {@link NodeEstimate} keeps and normalizes them. */
interface Formula {
    RowEstimate rows();

    /** A column, given the rows in the end: a better layer or the join search may have changed them. */
    ColumnEstimate column(int field, double rows);

    /** At most how many combinations of some fields there are, beyond what the rows and each field's values imply. */
    default RowEstimate groups(ImmutableBitSet fields, RowEstimate rows) {
        return rows;
    }

    default List<Key> keys() {
        return List.of();
    }
}
