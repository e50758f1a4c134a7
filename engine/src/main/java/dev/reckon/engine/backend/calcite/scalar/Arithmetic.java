package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Numbers;
import dev.reckon.engine.error.ReckonException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Arithmetic in the type of the result. Overflow and division by zero fail, and integer division truncates. */
final class Arithmetic {
    /** Beyond this many digits either way, rounding leaves any number as it is, or zero. */
    private static final int MAX_DIGITS = 400;

    private Arithmetic() {}

    static @Nullable Scalar compile(Call call) {
        if (!SqlTypeUtil.isNumeric(call.type())) {
            return null;
        }
        return switch (call.rex().getKind()) {
            case PLUS, CHECKED_PLUS -> binary(call, Math::addExact, BigDecimal::add, Double::sum);
            case MINUS, CHECKED_MINUS -> binary(call, Math::subtractExact, BigDecimal::subtract, (a, b) -> a - b);
            case TIMES, CHECKED_TIMES -> binary(call, Math::multiplyExact, BigDecimal::multiply, (a, b) -> a * b);
            case DIVIDE, CHECKED_DIVIDE -> {
                int scale = call.type().getScale();
                yield binary(
                        dividing(call),
                        Math::divideExact,
                        (a, b) -> a.divide(b, scale, RoundingMode.HALF_UP),
                        (a, b) -> a / b);
            }
            case MOD -> binary(dividing(call), (a, b) -> a % b, BigDecimal::remainder, (a, b) -> a % b);
            case BITAND -> bitwise(call, (a, b) -> a & b);
            case BITOR -> bitwise(call, (a, b) -> a | b);
            case BITXOR -> bitwise(call, (a, b) -> a ^ b);
            case PLUS_PREFIX -> call.widened(0);
            case MINUS_PREFIX, CHECKED_MINUS_PREFIX -> unary(call, BigDecimal::negate, value -> -value);
            case FLOOR -> unary(call, value -> value.setScale(0, RoundingMode.FLOOR), Math::floor);
            case CEIL -> unary(call, value -> value.setScale(0, RoundingMode.CEILING), Math::ceil);
            default ->
                switch (call.rex().op.getName()) {
                    case "ABS" -> unary(call, BigDecimal::abs, Math::abs);
                    case "ROUND" -> round(call, RoundingMode.HALF_UP, Math::rint);
                    case "TRUNCATE" ->
                        round(call, RoundingMode.DOWN, value -> value < 0 ? Math.ceil(value) : Math.floor(value));
                    case "LN" -> call.operand(0).then(value -> Math.log(asFloat(value, false)));
                    case "LOG10" -> call.operand(0).then(value -> Math.log10(asFloat(value, false)));
                    case "LOG" -> call.strict(Arithmetic::logarithm);
                    case "/INT" ->
                        binary(dividing(call), Math::divideExact, BigDecimal::divideToIntegralValue, (a, b) -> a / b);
                    default -> null;
                };
        };
    }

    /** The call, failing if it has a dividend and its divisor is zero. */
    private static Call dividing(Call call) {
        Scalar dividend = call.operand(0);
        Scalar divisor = call.operand(1);
        Scalar checked = (row, outer) -> {
            Object value = divisor.evaluate(row, outer);
            if (value instanceof Number number && isZero(number) && dividend.evaluate(row, outer) != null) {
                throw new ReckonException("Division by zero");
            }
            return value;
        };
        return new Call(call.rex(), List.of(dividend, checked));
    }

    private static boolean isZero(Number number) {
        return number instanceof BigDecimal decimal ? decimal.signum() == 0 : number.doubleValue() == 0;
    }

    private static Scalar binary(
            Call call, LongBinaryOperator integers, BinaryOperator<BigDecimal> decimals, DoubleBinaryOperator floats) {
        RelDataType type = call.type();
        Scalar left = call.operand(0);
        Scalar right = call.operand(1);
        if (SqlTypeUtil.isApproximateNumeric(type)
                || SqlTypeUtil.isApproximateNumeric(call.type(0))
                || SqlTypeUtil.isApproximateNumeric(call.type(1))) {
            boolean real = type.getSqlTypeName() == SqlTypeName.REAL;
            return left.with(
                    right, (a, b) -> Numbers.as(floats.applyAsDouble(asFloat(a, real), asFloat(b, real)), type));
        }
        if (SqlTypeUtil.isIntType(type)
                && !SqlTypeUtil.isDecimal(call.type(0))
                && !SqlTypeUtil.isDecimal(call.type(1))) {
            return left.with(right, (a, b) -> Numbers.integer(integers.applyAsLong((Long) a, (Long) b), type));
        }
        return left.with(
                right,
                (a, b) -> Numbers.as(decimals.apply(Numbers.exact((Number) a), Numbers.exact((Number) b)), type));
    }

    /** Of the last operand, to the base of 10 or of the first. Outside its domain it is not finite, as on DuckDB. */
    private static double logarithm(Object[] operands) {
        double first = Math.log10(asFloat(operands[0], false));
        return operands.length == 1 ? first : Math.log10(asFloat(operands[1], false)) / first;
    }

    private static Scalar bitwise(Call call, LongBinaryOperator operator) {
        return call.operand(0).with(call.operand(1), (a, b) -> operator.applyAsLong((Long) a, (Long) b));
    }

    private static double asFloat(Object number, boolean real) {
        return real ? ((Number) number).floatValue() : ((Number) number).doubleValue();
    }

    private static Scalar unary(Call call, UnaryOperator<BigDecimal> exact, DoubleUnaryOperator floating) {
        RelDataType type = call.type();
        return call.operand(0)
                .then(value -> value instanceof Double number
                        ? Numbers.as(floating.applyAsDouble(number), type)
                        : Numbers.as(exact.apply(Numbers.exact((Number) value)), type));
    }

    private static Scalar round(Call call, RoundingMode mode, DoubleUnaryOperator toWhole) {
        if (call.operands().size() == 1) {
            return unary(call, value -> value.setScale(0, mode), toWhole);
        }
        return call.operand(0).with(call.operand(1), (value, places) -> {
            int digits = Math.clamp(((Number) places).longValue(), -MAX_DIGITS, MAX_DIGITS);
            if (!(value instanceof Double number)) {
                return Numbers.as(Numbers.exact((Number) value).setScale(digits, mode), call.type());
            }
            // A float is scaled as a float, as DuckDB does it.
            double factor = Math.pow(10, Math.abs(digits));
            double scaled = digits < 0 ? number / factor : number * factor;
            if (!Double.isFinite(scaled)) {
                return number;
            }
            double whole = new BigDecimal(scaled).setScale(0, mode).doubleValue();
            return Numbers.as(whole == 0 ? 0 : digits < 0 ? whole * factor : whole / factor, call.type());
        });
    }
}
