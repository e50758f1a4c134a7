package dev.reckon.optimizer.interpret.range;

import com.google.common.collect.Range;
import dev.reckon.rules.expression.Effects;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** What casts do to sets of values. */
public final class Casts {
    private Casts() {}

    /** An expression without the casts around it that keep every value as it is. */
    public static RexNode stripLossless(RexNode expression) {
        RexNode inner = expression;
        while (inner instanceof RexCall cast
                && cast.isA(SqlKind.CAST)
                && isLossless(cast.operands.getFirst().getType(), cast.getType())) {
            inner = cast.operands.getFirst();
        }
        return inner;
    }

    /** Whether every value of one type is a value of another, so that the cast cannot fail, round or reorder. */
    public static boolean isLossless(RelDataType from, RelDataType to) {
        if (Effects.isLossless(from, to)) {
            return true;
        }
        ValueType target = ValueTypes.of(to);
        return switch (ValueTypes.of(from).kind()) {
            case INTEGER -> target.kind() == Kind.FLOAT && Math.pow(10, from.getPrecision()) <= wholeNumbersIn(to);
            case FLOAT -> target.kind() == Kind.FLOAT && !ValueTypes.isSinglePrecision(to);
            case DATE -> target.equals(ValueType.TIMESTAMP);
            case TIMESTAMP -> target.equals(ValueTypes.of(from)) && to.getPrecision() >= from.getPrecision();
            default -> false;
        };
    }

    /** The size up to which a float type holds every whole number. */
    static double wholeNumbersIn(RelDataType floatType) {
        return ValueTypes.isSinglePrecision(floatType) ? 0x1p24 : 0x1p53;
    }

    /** Exactly the values that a cast takes into a set, or null if they are unknown. */
    static @Nullable ValueSet before(RelDataType from, RelDataType to, ValueSet results) {
        ValueType source = ValueTypes.of(from);
        ValueType target = ValueTypes.of(to);
        if (isLossless(from, to)) {
            return NumberLine.convert(results, target, source);
        }
        if (source.kind() != Kind.TIMESTAMP || target.kind() != Kind.DATE) {
            return null;
        }
        List<ValueSet> wholeDays = new ArrayList<>();
        for (Range<Value> days : results.ranges()) {
            ValueSet start = days.hasLowerBound() ? ValueSet.atLeast(days.lowerEndpoint()) : ValueSet.NOT_NULL;
            ValueSet after = days.hasUpperBound() ? ValueSet.above(days.upperEndpoint()) : ValueSet.NONE;
            wholeDays.add(NumberLine.convert(start, target, source).minus(NumberLine.convert(after, target, source)));
        }
        return ValueSet.union(wholeDays).withNull(results.hasNull());
    }

    /** At least what a set becomes, NULL included, where a CASE or a UNION gives its values another type. */
    public static ValueSet coerce(RelDataType from, RelDataType to, ValueSet values) {
        if (!values.hasValues() || from.equals(to)) {
            return values;
        }
        return after(from, to, values).withNull(values.hasNull());
    }

    /** At least the values, NULL aside, that a cast makes of a set. Engines may round either way. */
    static ValueSet after(RelDataType from, RelDataType to, ValueSet values) {
        ValueType source = ValueTypes.of(from);
        ValueType target = ValueTypes.of(to);
        if (isLossless(from, to)) {
            return NumberLine.convert(values, source, target);
        }
        if (from.getSqlTypeName() == SqlTypeName.CHAR && to.getSqlTypeName() == SqlTypeName.VARCHAR) {
            // The type of a literal. PostgreSQL strips the trailing spaces of other CHAR values.
            Value only = values.onlyValue();
            boolean intact = only != null
                    && !only.toString().endsWith(" ")
                    && SqlTypeUtil.comparePrecision(to.getPrecision(), from.getPrecision()) >= 0;
            return intact ? values : ValueSet.NOT_NULL;
        }
        if (!NumberLine.isShared(source, target) || source.kind() == Kind.FLOAT) {
            return ValueSet.NOT_NULL;
        }
        Value low = values.low();
        Value high = values.high();
        if (source.kind() == Kind.TIMESTAMP && target.kind() == Kind.DATE) {
            // The day of a timestamp is the last midnight that is not after it.
            ValueSet start = low == null
                    ? ValueSet.NOT_NULL
                    : NumberLine.from(target, NumberLine.place(source, low).subtract(NumberLine.SECONDS_A_DAY), false);
            return high == null ? start : start.minus(NumberLine.from(target, NumberLine.place(source, high), false));
        }
        if (!ValueTypes.isExactNumber(source)) {
            return ValueSet.NOT_NULL;
        }
        ValueSet results = Span.of(source, values).roundedTo(to);
        return target.kind() == Kind.FLOAT ? results : Limits.unlessOverflowing(results, to);
    }
}
