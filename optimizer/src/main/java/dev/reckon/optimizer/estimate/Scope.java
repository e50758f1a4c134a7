package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.range.FunctionBounds;
import dev.reckon.optimizer.interpret.range.Restrictions;
import java.util.IdentityHashMap;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Estimates conditions and expressions over some columns. */
final class Scope {
    private final Vocabulary vocabulary;
    private final IntFunction<ColumnEstimate> columns;
    // Plans share sub-expressions, and walking each mention could take exponential time.
    private final IdentityHashMap<RexNode, ColumnEstimate> values = new IdentityHashMap<>(4);
    private final IdentityHashMap<RexNode, Selectivity> selectivities = new IdentityHashMap<>(4);

    /** What one query's scopes know of expressions. */
    record Vocabulary(Restrictions restrictions, FunctionBounds bounds, Interpreter interpreter) {
        Scope over(IntFunction<ColumnEstimate> columns) {
            return new Scope(this, columns);
        }
    }

    private Scope(Vocabulary vocabulary, IntFunction<ColumnEstimate> columns) {
        this.vocabulary = vocabulary;
        this.columns = columns;
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    ColumnEstimate column(int index) {
        return columns.apply(index);
    }

    /** The column that an expression makes. */
    ColumnEstimate value(RexNode expression) {
        if (expression instanceof RexInputRef column) {
            return column(column.getIndex());
        }
        ColumnEstimate value = values.get(expression);
        if (value == null) {
            value = new ValueFormulas(this).of(expression);
            values.put(expression, value);
        }
        return value;
    }

    Selectivity selectivity(RexNode condition) {
        Selectivity selectivity = selectivities.get(condition);
        if (selectivity == null) {
            selectivity = new ConditionFormulas(this).of(condition);
            selectivities.put(condition, selectivity);
        }
        return selectivity;
    }
}
