package dev.reckon.optimizer.interpret.range;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** The {@link BoundsRule}s of functions on numbers. Arithmetic on floats, which can make NaN, is left unbounded. */
final class NumberBounds {
    private NumberBounds() {}

    static ValueSet cast(RexCall call, List<ValueSet> arguments) {
        return Casts.after(call.operands.getFirst().getType(), call.getType(), arguments.getFirst());
    }

    static ValueSet plus(RexCall call, List<ValueSet> arguments) {
        return ValueTypes.isDated(ValueTypes.of(call.getType()))
                ? DateBounds.shift(call, arguments)
                : binary(call, arguments, Span::plus);
    }

    static ValueSet minus(RexCall call, List<ValueSet> arguments) {
        return ValueTypes.isDated(ValueTypes.of(call.getType()))
                ? DateBounds.shift(call, arguments)
                : binary(call, arguments, (left, right) -> left.plus(right.negate()));
    }

    static ValueSet times(RexCall call, List<ValueSet> arguments) {
        return binary(call, arguments, Span::times);
    }

    /** Division by zero gives NULL in some engines. */
    static BoundsRule byDivisor(BoundsRule onValues) {
        BoundsRule strict = BoundsRule.strict(onValues);
        return (call, arguments) -> {
            ValueSet zero = NumberLine.convert(
                    Limits.longs(0, 0),
                    ValueType.INTEGER,
                    ValueTypes.of(call.operands.getLast().getType()));
            ValueSet results = strict.results(call, arguments);
            return arguments.getLast().intersects(zero) ? results.withNull(true) : results;
        };
    }

    static ValueSet divide(RexCall call, List<ValueSet> arguments) {
        return binary(call, arguments, Span::dividedBy);
    }

    /** A remainder has the sign of the dividend, and is no larger than either operand. */
    static ValueSet mod(RexCall call, List<ValueSet> arguments) {
        BigDecimal step = ValueTypes.of(call.getType()).equals(ValueType.INTEGER) ? BigDecimal.ONE : BigDecimal.ZERO;
        return binary(call, arguments, (dividend, divisor) -> {
            BigDecimal largest = divisor.abs().high();
            BigDecimal limit = largest == null ? null : largest.subtract(step).max(BigDecimal.ZERO);
            BigDecimal size = dividend.abs().high();
            BigDecimal most = limit == null ? size : size == null ? limit : limit.min(size);
            BigDecimal least = most == null ? null : most.negate();
            return new Span(
                    dividend.isNonNegative() ? BigDecimal.ZERO : least,
                    dividend.isNonPositive() ? BigDecimal.ZERO : most);
        });
    }

    static ValueSet negate(RexCall call, List<ValueSet> arguments) {
        return exact(call, arguments, spans -> spans.getFirst().negate());
    }

    static ValueSet abs(RexCall call, List<ValueSet> arguments) {
        return exact(call, arguments, spans -> spans.getFirst().abs());
    }

    /** From 0 to the smallest maximum of the arguments that are not negative. */
    static ValueSet bitwiseAnd(RexCall call, List<ValueSet> arguments) {
        ValueSet results = ValueSet.NOT_NULL;
        for (int i = 0; i < arguments.size(); i++) {
            boolean isInteger = ValueTypes.of(call.operands.get(i).getType()).equals(ValueType.INTEGER);
            if (isInteger && arguments.get(i).low() instanceof Value.OfLong(long low) && low >= 0) {
                long high = arguments.get(i).high() instanceof Value.OfLong(long limit) ? limit : Long.MAX_VALUE;
                results = results.intersect(Limits.longs(0, high));
            }
        }
        return NumberLine.convert(results, ValueType.INTEGER, ValueTypes.of(call.getType()));
    }

    /** A declared length is no bound, as some engines ignore it. */
    @SuppressWarnings("UnusedVariable") // the signature is that of every rule
    static ValueSet length(RexCall call, List<ValueSet> arguments) {
        return NumberLine.convert(Limits.longs(0, Long.MAX_VALUE), ValueType.INTEGER, ValueTypes.of(call.getType()));
    }

    static ValueSet least(RexCall call, List<ValueSet> arguments) {
        return extreme(call, arguments, values -> {
            Value high = values.high();
            return high == null ? ValueSet.NOT_NULL : ValueSet.atMost(high);
        });
    }

    static ValueSet greatest(RexCall call, List<ValueSet> arguments) {
        return extreme(call, arguments, values -> {
            Value low = values.low();
            return low == null ? ValueSet.NOT_NULL : ValueSet.atLeast(low);
        });
    }

    /** One of the arguments, and beyond none that is there. Engines differ on whether they skip NULLs. */
    private static ValueSet extreme(RexCall call, List<ValueSet> arguments, Function<ValueSet, ValueSet> notBeyond) {
        List<ValueSet> candidates = new ArrayList<>();
        ValueSet limit = ValueSet.ALL;
        for (int i = 0; i < arguments.size(); i++) {
            ValueSet values = Casts.coerce(call.operands.get(i).getType(), call.getType(), arguments.get(i));
            candidates.add(values);
            if (!values.hasNull()) {
                limit = limit.intersect(notBeyond.apply(values).withNull(true));
            }
        }
        return ValueSet.union(candidates).intersect(limit);
    }

    private static ValueSet binary(RexCall call, List<ValueSet> arguments, BinaryOperator<Span> operation) {
        return exact(call, arguments, spans -> operation.apply(spans.get(0), spans.get(1)));
    }

    private static ValueSet exact(RexCall call, List<ValueSet> arguments, Function<List<Span>, Span> operation) {
        RelDataType resultType = call.getType();
        if (!ValueTypes.isExactNumber(ValueTypes.of(resultType))) {
            return ValueSet.NOT_NULL;
        }
        List<Span> spans = new ArrayList<>(arguments.size());
        for (RexNode operand : call.operands) {
            ValueType type = ValueTypes.of(operand.getType());
            if (!ValueTypes.isExactNumber(type)) {
                return ValueSet.NOT_NULL;
            }
            spans.add(Span.of(type, arguments.get(spans.size())));
        }
        ValueSet results = operation.apply(spans).roundedTo(resultType);
        return call.isA(SqlKind.MOD) ? results : Limits.unlessOverflowing(results, resultType);
    }
}
