package dev.reckon.rules.expression;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;

/** The input columns that expressions read. */
public final class Columns {
    private static final int MAX_INLINED_NODES = 200;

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

            @Override
            public RexNode visitCall(RexCall call) {
                RexNode result = super.visitCall(call);
                return result == call ? call : Conjuncts.flattened((RexCall) result);
            }
        });
    }

    /** The expression with each column replaced by its definition, less any cast that only makes that nullable. */
    public static RexNode inline(RexNode expression, List<RexNode> definitions) {
        return replace(expression, column -> Nulls.withoutNullableCast(definitions.get(column.getIndex())));
    }

    /**
     * Whether inlining kept an expression small, or no larger than it was. Without this bound, nested subqueries that
     * mention a column several times grow exponentially, and long chains of them overflow the stack.
     */
    public static boolean staysSmall(RexNode before, RexNode inlined) {
        return inlined.nodeCount() <= Math.max(before.nodeCount(), MAX_INLINED_NODES);
    }
}
