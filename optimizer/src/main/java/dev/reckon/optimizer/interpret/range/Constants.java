package dev.reckon.optimizer.interpret.range;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.RangeSets;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;

/**
 * The values of an operand's type that compare in some way with constants of another type. Each method returns null
 * where engines could disagree, as they do on a 32-bit float and the decimal 0.1.
 */
record Constants(RelDataType operandType, RelDataType constantType) {
    /** The values {@code x} for which {@code x <comparison> constant}. */
    @Nullable
    ValueSet compared(SqlKind comparison, Comparable<?> constant) {
        return switch (comparison) {
            case GREATER_THAN -> from(constant, false);
            case GREATER_THAN_OR_EQUAL -> from(constant, true);
            case LESS_THAN -> others(from(constant, true));
            case LESS_THAN_OR_EQUAL -> others(from(constant, false));
            case EQUALS -> equalTo(constant);
            case NOT_EQUALS -> others(equalTo(constant));
            default -> throw new IllegalArgumentException("not a comparison: " + comparison);
        };
    }

    /** The values in a Sarg's ranges. */
    @Nullable
    <C extends Comparable<C>> ValueSet within(Sarg<C> sarg) {
        // Calcite sorts strings by UTF-16 unit, so the gaps of a NOT IN list are not ranges in our order.
        boolean notIn = sarg.pointCount == 0 && sarg.isComplementedPoints();
        RangeSet<C> ranges = notIn ? sarg.rangeSet.complement() : sarg.rangeSet;
        List<ValueSet> parts = new ArrayList<>();
        for (Range<C> range : ranges.asRanges()) {
            ValueSet part = within(range);
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        ValueSet values = ValueSet.union(parts);
        return notIn ? values.otherValues() : values;
    }

    private <C extends Comparable<C>> @Nullable ValueSet within(Range<C> range) {
        if (RangeSets.isPoint(range)) {
            return equalTo(range.lowerEndpoint());
        }
        ValueSet from = range.hasLowerBound()
                ? from(range.lowerEndpoint(), range.lowerBoundType() == BoundType.CLOSED)
                : ValueSet.NOT_NULL;
        ValueSet beyond = range.hasUpperBound()
                ? from(range.upperEndpoint(), range.upperBoundType() == BoundType.OPEN)
                : ValueSet.NONE;
        return from == null || beyond == null ? null : from.minus(beyond);
    }

    private @Nullable ValueSet equalTo(Comparable<?> constant) {
        Value value = ValueTypes.of(operandType).equals(ValueTypes.of(constantType))
                ? Literals.value(constant, constantType)
                : null;
        if (value != null) {
            return ValueSet.of(value);
        }
        ValueSet from = from(constant, true);
        ValueSet beyond = from(constant, false);
        return from == null || beyond == null ? null : from.minus(beyond);
    }

    private @Nullable ValueSet from(Comparable<?> constant, boolean inclusive) {
        ValueType type = ValueTypes.of(operandType);
        ValueType own = ValueTypes.of(constantType);
        if (!NumberLine.isShared(type, own)) {
            return null;
        }
        if (constant instanceof BigDecimal number && ValueTypes.isExactNumber(type) && own.kind() != Kind.FLOAT) {
            return mayHaveFinerValues(number) ? null : NumberLine.from(type, number, inclusive);
        }
        Value value = Literals.value(constant, constantType);
        if (value == null || !comparesExactly(type, own, value)) {
            return null;
        }
        if (type.equals(own)) {
            return inclusive ? ValueSet.atLeast(value) : ValueSet.above(value);
        }
        return NumberLine.from(type, NumberLine.place(own, value), inclusive);
    }

    /** The widest decimal also stands for PostgreSQL's NUMERIC with no bounds, whose values have any number of digits. */
    private boolean mayHaveFinerValues(BigDecimal constant) {
        return operandType.getPrecision() == ValueTypes.MAX_DECIMAL_DIGITS
                && constant.stripTrailingZeros().scale() > operandType.getScale();
    }

    /** Whether the outcome is the same whichever of the two types an engine compares them in. */
    private boolean comparesExactly(ValueType type, ValueType own, Value value) {
        if (type.kind() != Kind.FLOAT) {
            return !(value instanceof Value.OfDouble(double number))
                    || (type.kind() == Kind.INTEGER && Math.abs(number) < Casts.wholeNumbersIn(constantType));
        }
        if (own.kind() == Kind.FLOAT || !ValueTypes.isSinglePrecision(operandType)) {
            return true;
        }
        double number = own.toDecimal(value).doubleValue();
        return number == (double) (float) number;
    }

    private static @Nullable ValueSet others(@Nullable ValueSet values) {
        return values == null ? null : values.otherValues();
    }
}
