package dev.reckon.optimizer.order.aggregate;

import dev.reckon.rules.expression.Columns;
import java.util.List;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A value to aggregate in stages. An average has two, its sum and its count; any other call has one.
 *
 * @param kind how it takes repeated rows and partial results
 * @param call the call that it serves
 * @param operands over the graph's columns
 * @param filter which rows count, if not all
 * @param relations the relations that an early aggregate must hold to start it; null if only the final one may
 */
public record Measure(
        Kind kind,
        AggregateCall call,
        List<RexNode> operands,
        @Nullable RexNode filter,
        @Nullable ImmutableBitSet relations) {
    /** How a measure takes a row that stands for several, and how its partial results combine. */
    public enum Kind {
        /** Adds the weights of the rows whose operands are not NULL. */
        COUNT,
        /** Adds each value times its row's weight. */
        SUM,
        /** Ignores repeats, and combines by the same function, as MIN does. */
        IDEMPOTENT,
        /** Ignores repeats, and carries the winning key along with its value, as {@code max_by} does. */
        BY_KEY,
        /** Ignores repeats but has no partial result, as {@code COUNT(DISTINCT x)} has none. */
        WHOLE;

        /** Whether it matters how many rows a row stands for. */
        public boolean isWeighted() {
            return this == COUNT || this == SUM;
        }
    }

    /** Whether an aggregate of these relations can work on it. */
    public boolean isWithin(ImmutableBitSet someRelations) {
        return relations != null && someRelations.contains(relations);
    }

    ImmutableBitSet columns() {
        return filter == null ? Columns.of(operands) : Columns.of(operands).union(Columns.of(filter));
    }
}
