package dev.reckon.optimizer.order.build;

import dev.reckon.rules.expression.Nulls;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A node that has been built, and what its fields hold.
 *
 * @param columns for each field, a column of the graph, or one past those that an early aggregate made
 */
record Frame(RelNode rel, IntList columns) {
    /** An expression over the graph's columns, moved onto this node's fields. */
    RexNode read(RexNode expression) {
        return read(expression, List.of(this));
    }

    RexNode read(int column) {
        return RexInputRef.of(columns.indexOf(column), rel.getRowType());
    }

    /** An expression over the graph's columns, moved onto the fields of some nodes side by side. */
    static RexNode read(RexNode expression, List<Frame> frames) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef reference) {
                int offset = 0;
                for (Frame frame : frames) {
                    int field = frame.columns.indexOf(reference.getIndex());
                    if (field >= 0) {
                        return new RexInputRef(
                                offset + field, frame.read(reference.getIndex()).getType());
                    }
                    offset += frame.columns.size();
                }
                throw new IllegalStateException("column " + reference + " is gone, but " + expression + " reads it");
            }

            /** A left join that now runs earlier than written can pad a column that was not nullable here. */
            @Override
            public RexNode visitCall(RexCall original) {
                RexCall call = (RexCall) super.visitCall(original);
                boolean passesNulls = call.isA(SqlKind.AND) || call.isA(SqlKind.OR) || Nulls.isStrict(call);
                if (call.getType().isNullable()
                        || !passesNulls
                        || call.getOperands().stream()
                                .noneMatch(operand -> operand.getType().isNullable())) {
                    return call;
                }
                RelDataType nullable = frames.getFirst()
                        .rel
                        .getCluster()
                        .getTypeFactory()
                        .createTypeWithNullability(call.getType(), true);
                return call.clone(nullable, call.getOperands());
            }
        });
    }

    List<RexNode> readAll(List<RexNode> expressions) {
        List<RexNode> moved = new ArrayList<>(expressions.size());
        expressions.forEach(expression -> moved.add(read(expression)));
        return moved;
    }

    /** Those of its columns whose numbers are below a limit. */
    ImmutableBitSet columnsBelow(int limit) {
        ImmutableBitSet.Builder below = ImmutableBitSet.builder();
        for (int i = 0; i < columns.size(); i++) {
            if (columns.getInt(i) < limit) {
                below.set(columns.getInt(i));
            }
        }
        return below.build();
    }

    /** Its columns and then some more, in a new list. */
    IntList columnsThen(IntList more) {
        IntList all = new IntArrayList(columns);
        all.addAll(more);
        return all;
    }
}
