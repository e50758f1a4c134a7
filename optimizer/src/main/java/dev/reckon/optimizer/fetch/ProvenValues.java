package dev.reckon.optimizer.fetch;

import dev.reckon.optimizer.interpret.range.ExpressionBounds;
import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;

/** Reads the facts of a table or partition as sets of values. */
public final class ProvenValues {
    private static final ValueSet NAN = ValueSet.of(Value.of(Double.NaN));

    private ProvenValues() {}

    /** What each column of a scan's row may hold. */
    public static RowBounds of(TableFacts facts, RelDataType rowType, ExpressionBounds bounds) {
        return new RowBounds(rowType.getFieldCount(), index -> {
            RelDataTypeField field = rowType.getFieldList().get(index);
            ColumnFacts column = facts.columns().get(field.getName());
            return bounds.ofType(
                    field.getType(), column == null ? ValueSet.ALL : of(column, ValueTypes.of(field.getType())));
        });
    }

    private static ValueSet of(ColumnFacts column, ValueType type) {
        // Where reading a value rounds it, as from nanoseconds to microseconds, it may leave the stored bounds.
        boolean readExactly = column.type().equals(type)
                || (ValueTypes.isExactNumber(column.type())
                        && ValueTypes.isExactNumber(type)
                        && column.type().scale() <= type.scale());
        ValueSet values = column.mayHaveValues() ? ValueSet.NOT_NULL : ValueSet.NONE;
        if (readExactly && column.bounds().isPresent()) {
            Bounds bounds = column.bounds().get();
            values = NumberLine.convert(ValueSet.between(bounds.min(), bounds.max()), column.type(), type);
        }
        if (column.mayHaveNaNs()) {
            values = readExactly ? values.union(NAN) : ValueSet.NOT_NULL;
        }
        return values.withNull(column.mayHaveNulls());
    }
}
