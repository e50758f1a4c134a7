package dev.reckon.optimizer.interpret.range;

import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A closed stretch of the {@link NumberLine}, for interval arithmetic. A null end is open. */
record Span(@Nullable BigDecimal low, @Nullable BigDecimal high) {
    static final Span UNBOUNDED = new Span(null, null);

    private static final MathContext DOWN = new MathContext(80, RoundingMode.FLOOR);
    private static final MathContext UP = new MathContext(80, RoundingMode.CEILING);

    /** The span of a set of exact numbers, dates or timestamps. */
    static Span of(ValueType type, ValueSet values) {
        Value low = values.low();
        Value high = values.high();
        return new Span(
                low == null ? null : NumberLine.place(type, low), high == null ? null : NumberLine.place(type, high));
    }

    boolean isNonNegative() {
        return low != null && low.signum() >= 0;
    }

    boolean isNonPositive() {
        return high != null && high.signum() <= 0;
    }

    Span negate() {
        return new Span(high == null ? null : high.negate(), low == null ? null : low.negate());
    }

    Span abs() {
        if (isNonNegative() || isNonPositive()) {
            return isNonNegative() ? this : negate();
        }
        return new Span(BigDecimal.ZERO, low == null || high == null ? null : high.max(low.negate()));
    }

    Span plus(Span other) {
        return new Span(
                low == null || other.low == null ? null : low.add(other.low),
                high == null || other.high == null ? null : high.add(other.high));
    }

    Span times(Span other) {
        return corners(other, BigDecimal::multiply, BigDecimal::multiply);
    }

    Span dividedBy(Span other) {
        boolean avoidsZero =
                (other.low != null && other.low.signum() > 0) || (other.high != null && other.high.signum() < 0);
        return avoidsZero ? corners(other, (a, b) -> a.divide(b, DOWN), (a, b) -> a.divide(b, UP)) : UNBOUNDED;
    }

    private Span corners(Span other, BinaryOperator<BigDecimal> down, BinaryOperator<BigDecimal> up) {
        if (low == null || high == null || other.low == null || other.high == null) {
            return isNonNegative() && other.isNonNegative() ? new Span(BigDecimal.ZERO, null) : UNBOUNDED;
        }
        return new Span(
                down.apply(low, other.low)
                        .min(down.apply(low, other.high))
                        .min(down.apply(high, other.low))
                        .min(down.apply(high, other.high)),
                up.apply(low, other.low)
                        .max(up.apply(low, other.high))
                        .max(up.apply(high, other.low))
                        .max(up.apply(high, other.high)));
    }

    /** The values of a type that lie in this span. */
    ValueSet values(ValueType type) {
        ValueSet from = low == null ? ValueSet.NOT_NULL : NumberLine.from(type, low, true);
        return high == null ? from : from.minus(NumberLine.from(type, high, false));
    }

    /** The values of a numeric type that the numbers in this span may round to, up or down. */
    ValueSet roundedTo(RelDataType sqlType) {
        ValueType type = ValueTypes.of(sqlType);
        if (type.kind() == Kind.FLOAT) {
            // Wider than a 32-bit float's rounding, and than that of an engine which converts in several steps.
            MathContext down = new MathContext(6, RoundingMode.FLOOR);
            MathContext up = new MathContext(6, RoundingMode.CEILING);
            return new Span(
                            low == null ? null : low.subtract(low.abs().movePointLeft(6), down),
                            high == null ? null : high.add(high.abs().movePointLeft(6), up))
                    .values(type);
        }
        return new Span(
                        low == null ? null : low.setScale(type.scale(), RoundingMode.FLOOR),
                        high == null ? null : high.setScale(type.scale(), RoundingMode.CEILING))
                .values(type);
    }
}
