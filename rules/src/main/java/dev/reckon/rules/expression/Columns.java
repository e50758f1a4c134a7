package dev.reckon.rules.expression;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;

/** The input columns that expressions read. */
public final class Columns {
    private Columns() {}

    /** The columns that an expression reads. */
    public static ImmutableBitSet of(RexNode expression) {
        return of(List.of(expression));
    }

    /** The columns that any of the expressions reads. */
    public static ImmutableBitSet of(List<? extends RexNode> expressions) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        for (RexNode expression : expressions) {
            forEach(expression, columns::set);
        }
        return columns.build();
    }

    /** Calls an action once for each mention of a column. */
    public static void forEach(RexNode expression, IntConsumer action) {
        Expressions.any(expression, part -> {
            if (part instanceof RexInputRef column) {
                action.accept(column.getIndex());
            }
            return false;
        });
    }

    /** The expression with each column's index moved by an offset. */
    public static RexNode shift(RexNode expression, int offset) {
        return offset == 0 ? expression : remap(expression, index -> index + offset);
    }

    /** The expression with each column's index mapped. Parts that do not change are shared. */
    public static RexNode remap(RexNode expression, IntUnaryOperator newIndex) {
        return replace(expression, column -> {
            int index = newIndex.applyAsInt(column.getIndex());
            return index == column.getIndex() ? column : new RexInputRef(index, column.getType());
        });
    }

    /** The expression with each column replaced. Parts that do not change are shared. */
    public static RexNode replace(RexNode expression, Function<RexInputRef, RexNode> replacement) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return replacement.apply(column);
            }
        });
    }
}
