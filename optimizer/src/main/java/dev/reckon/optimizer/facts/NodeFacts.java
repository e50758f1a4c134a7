package dev.reckon.optimizer.facts;

import com.google.common.base.Suppliers;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.util.function.Supplier;
import org.apache.calcite.util.ImmutableBitSet;

/** What is proven of the rows of one operator. Columns and keys are worked out when first asked for. */
public final class NodeFacts {
    /** The {@link #maxRows} of an operator of whose size nothing is proven. */
    public static final long UNBOUNDED = Long.MAX_VALUE;

    private final RowBounds row;
    private final boolean empty;
    private final long minRows;
    private final Supplier<Uniqueness> uniqueness;

    NodeFacts(RowBounds row, long minRows, Supplier<Uniqueness> uniqueness) {
        this(row, false, minRows, uniqueness);
    }

    private NodeFacts(RowBounds row, boolean empty, long minRows, Supplier<Uniqueness> uniqueness) {
        this.row = row;
        this.empty = empty;
        this.minRows = minRows;
        this.uniqueness = Suppliers.memoize(uniqueness::get);
    }

    static NodeFacts empty(int width) {
        return new NodeFacts(new RowBounds(width, _ -> ValueSet.NONE), true, 0, () -> Uniqueness.ofAtMost(0));
    }

    /** What the columns may hold. */
    public RowBounds row() {
        return row;
    }

    /** What one column may hold. */
    public ValueSet column(int field) {
        return row.column(field);
    }

    /** Whether there can be no row. */
    public boolean isEmpty() {
        return empty;
    }

    public long minRows() {
        return minRows;
    }

    /** The most rows that there can be, or {@link #UNBOUNDED}. */
    public long maxRows() {
        return uniqueness().maxRows();
    }

    /** Whether no two rows agree on some columns, with NULL equal to NULL. */
    public boolean isUnique(ImmutableBitSet fields) {
        return uniqueness().isUnique(fields, row);
    }

    /** Whether rows that agree on some columns must agree on another, with NULL equal to NULL. */
    public boolean determines(ImmutableBitSet fields, int field) {
        return isUnique(fields) || uniqueness().closure(fields, row).get(field);
    }

    Uniqueness uniqueness() {
        return uniqueness.get();
    }
}
