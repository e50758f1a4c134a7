package dev.reckon.optimizer.interpret.range;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of two columns in which no value is rounded.
 *
 * @param kind {@code =}, {@code <}, {@code <=}, {@code >}, {@code >=} or IS NOT DISTINCT FROM
 * @param left the column that comes first in the row
 */
public record ColumnComparison(SqlKind kind, RexInputRef left, RexInputRef right) {
    /** The comparison that a condition is, or null. */
    public static @Nullable ColumnComparison of(RexNode condition) {
        SqlKind kind = condition.getKind();
        if (!(kind == SqlKind.EQUALS
                || kind == SqlKind.IS_NOT_DISTINCT_FROM
                || kind.belongsTo(SqlKind.ORDER_COMPARISON))) {
            return null;
        }
        RexNode first = ((RexCall) condition).operands.get(0);
        RexNode second = ((RexCall) condition).operands.get(1);
        if (!(Casts.stripLossless(first) instanceof RexInputRef one
                && Casts.stripLossless(second) instanceof RexInputRef other
                && isExact(first.getType(), second.getType()))) {
            return null;
        }
        return one.getIndex() <= other.getIndex()
                ? new ColumnComparison(kind, one, other)
                : new ColumnComparison(kind.reverse(), other, one);
    }

    /** Whether values of two types are compared without rounding either. */
    static boolean isExact(RelDataType one, RelDataType other) {
        return !one.isStruct()
                && ((ValueTypes.isExactNumber(ValueTypes.of(one)) && ValueTypes.isExactNumber(ValueTypes.of(other)))
                        || Casts.isLossless(one, other)
                        || Casts.isLossless(other, one));
    }

    public boolean isEquality() {
        return kind == SqlKind.EQUALS || kind == SqlKind.IS_NOT_DISTINCT_FROM;
    }

    /** Whether it compares a column of each input of a join whose left input has so many. */
    public boolean spans(int leftWidth) {
        return left.getIndex() < leftWidth && right.getIndex() >= leftWidth;
    }

    /** At least the values of the left column that match some of these on the right. */
    public ValueSet leftMatching(ValueSet rightValues) {
        return matching(kind, rightValues, ValueTypes.of(right.getType()), ValueTypes.of(left.getType()));
    }

    /** At least the values of the right column that match some of these on the left. */
    public ValueSet rightMatching(ValueSet leftValues) {
        return matching(kind.reverse(), leftValues, ValueTypes.of(left.getType()), ValueTypes.of(right.getType()));
    }

    /** At least every {@code x} of type {@code to} such that {@code x <kind> y} is true for some {@code y} in a set. */
    static ValueSet matching(SqlKind kind, ValueSet values, ValueType from, ValueType to) {
        if (kind == SqlKind.IS_NOT_DISTINCT_FROM) {
            return NumberLine.convert(values, from, to);
        }
        if (!values.hasValues()) {
            return ValueSet.NONE;
        }
        Value low = values.low();
        Value high = values.high();
        Value only = values.onlyValue();
        // The ends are compared in the other type: no integer lies between 1 and 2, but 1.5 does.
        return switch (kind) {
            case EQUALS -> NumberLine.convert(values.withNull(false), from, to);
            case NOT_EQUALS -> only == null || !from.equals(to) ? ValueSet.NOT_NULL : values.otherValues();
            case GREATER_THAN_OR_EQUAL -> low == null ? ValueSet.NOT_NULL : upward(low, from, to);
            case LESS_THAN_OR_EQUAL -> high == null ? ValueSet.NOT_NULL : downward(high, from, to);
            case GREATER_THAN ->
                low == null ? ValueSet.NOT_NULL : downward(low, from, to).otherValues();
            case LESS_THAN ->
                high == null ? ValueSet.NOT_NULL : upward(high, from, to).otherValues();
            default -> throw new IllegalArgumentException("not a comparison: " + kind);
        };
    }

    private static ValueSet upward(Value value, ValueType from, ValueType to) {
        return NumberLine.convert(ValueSet.atLeast(value), from, to);
    }

    private static ValueSet downward(Value value, ValueType from, ValueType to) {
        return NumberLine.convert(ValueSet.atMost(value), from, to);
    }
}
