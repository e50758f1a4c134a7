package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.util.ImmutableBitSet;

/** A projection keeps its input's rows, and makes a column of each expression. */
record ProjectFormula(NodeEstimate input, List<RexNode> expressions) implements Formula {
    @Override
    public RowEstimate rows() {
        return input.rows();
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        RexNode expression = expressions.get(field);
        if (expression instanceof RexInputRef column) {
            return input.column(column.getIndex());
        }
        return expression instanceof RexOver over
                ? WindowColumns.of(over, input)
                : input.scope().value(expression);
    }

    @Override
    public RowEstimate groups(ImmutableBitSet fields, RowEstimate rows) {
        List<RexNode> grouped = fields.toList().stream().map(expressions::get).toList();
        if (!grouped.stream().allMatch(Effects::isMovable)) {
            return rows;
        }
        RowEstimate ofArguments = input.groups(Columns.of(grouped));
        return grouped.stream().allMatch(RexInputRef.class::isInstance)
                ? ofArguments
                : RowEstimate.formula(ofArguments.rows());
    }

    @Override
    public List<Key> keys() {
        return Key.through(
                input.keys(),
                expressions.stream()
                        .map(expression ->
                                Casts.stripLossless(expression) instanceof RexInputRef column ? column.getIndex() : -1)
                        .toList());
    }
}
