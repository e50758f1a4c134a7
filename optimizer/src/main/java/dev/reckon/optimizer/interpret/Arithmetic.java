package dev.reckon.optimizer.interpret;

import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Arithmetic in the type of a call. Overflow and division by zero fail, and integer division truncates. */
final class Arithmetic implements Scalar {
    private enum Operation {
        PLUS,
        MINUS,
        TIMES,
        DIVIDE,
        MOD,
        NEGATE,
        ABS,
        BITWISE_AND
    }

    private final Operation operation;
    private final List<ValueType> operandTypes;
    private final ValueType type;
    private final boolean allIntegers;
    private final boolean singlePrecision;
    private final ValueSet limits;
    private final RoundingMode rounding;

    private Arithmetic(Operation operation, RexCall call, List<ValueType> operandTypes, boolean proven) {
        this.operation = operation;
        this.operandTypes = operandTypes;
        this.type = ValueTypes.of(call.getType());
        this.allIntegers =
                type.equals(ValueType.INTEGER) && operandTypes.stream().allMatch(type::equals);
        this.singlePrecision = ValueTypes.isSinglePrecision(call.getType());
        this.limits = Limits.of(call.getType());
        this.rounding = proven ? RoundingMode.UNNECESSARY : RoundingMode.HALF_UP;
    }

    /** The call's function, or null if it is not arithmetic on numbers. */
    static @Nullable Scalar of(RexCall call, boolean proven) {
        Operation operation = operation(call);
        if (operation == null) {
            return null;
        }
        ValueType type = ValueTypes.of(call.getType());
        List<ValueType> operandTypes = call.operands.stream()
                .map(operand -> ValueTypes.of(operand.getType()))
                .toList();
        boolean supported;
        if (operation == Operation.BITWISE_AND) {
            supported = type.equals(ValueType.INTEGER) && operandTypes.stream().allMatch(type::equals);
        } else if (type.kind() == Kind.FLOAT) {
            // Engines differ on the width in which they mix a 32-bit float with other numbers.
            supported = operandTypes.stream().allMatch(own -> own.equals(type) || ValueTypes.isExactNumber(own))
                    && !(proven && ValueTypes.isSinglePrecision(call.getType()));
        } else {
            supported = ValueTypes.isExactNumber(type) && operandTypes.stream().allMatch(ValueTypes::isExactNumber);
        }
        return supported ? new Arithmetic(operation, call, operandTypes, proven) : null;
    }

    private static @Nullable Operation operation(RexCall call) {
        if (call.op.equals(SqlStdOperatorTable.ABS)) {
            return Operation.ABS;
        }
        return switch (call.getKind()) {
            case PLUS, CHECKED_PLUS -> Operation.PLUS;
            case MINUS, CHECKED_MINUS -> Operation.MINUS;
            case TIMES, CHECKED_TIMES -> Operation.TIMES;
            case DIVIDE, CHECKED_DIVIDE -> call.op.getName().equals("/") ? Operation.DIVIDE : null;
            case MOD -> Operation.MOD;
            case MINUS_PREFIX, CHECKED_MINUS_PREFIX -> Operation.NEGATE;
            case BITAND, BIT_AND -> Operation.BITWISE_AND;
            default -> null;
        };
    }

    @Override
    public @Nullable Value apply(Value[] arguments) {
        Value first = arguments[0];
        Value last = arguments[arguments.length - 1];
        Value result;
        if (allIntegers) {
            result = onIntegers(((Value.OfLong) first).value(), ((Value.OfLong) last).value());
        } else if (type.kind() == Kind.FLOAT) {
            result = onFloats(toDouble(operandTypes.getFirst(), first), toDouble(operandTypes.getLast(), last));
        } else {
            result = onDecimals(
                    operandTypes.getFirst().toDecimal(first),
                    operandTypes.getLast().toDecimal(last));
        }
        return limits.contains(result) ? result : null;
    }

    private boolean divides() {
        return operation == Operation.DIVIDE || operation == Operation.MOD;
    }

    private @Nullable Value onIntegers(long left, long right) {
        if (divides() && right == 0) {
            return null;
        }
        return Value.of(
                switch (operation) {
                    case PLUS -> Math.addExact(left, right);
                    case MINUS -> Math.subtractExact(left, right);
                    case TIMES -> Math.multiplyExact(left, right);
                    case DIVIDE -> Math.divideExact(left, right);
                    case MOD -> left - right * Math.divideExact(left, right);
                    case NEGATE -> Math.negateExact(left);
                    case ABS -> Math.absExact(left);
                    case BITWISE_AND -> left & right;
                });
    }

    private @Nullable Value onFloats(double left, double right) {
        if (divides() && right == 0) {
            return null;
        }
        double exact = switch (operation) {
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            case DIVIDE -> left / right;
            case MOD -> left % right;
            case NEGATE -> -left;
            case ABS -> Math.abs(left);
            case BITWISE_AND -> throw new IllegalStateException("floats have no bits");
        };
        double result = singlePrecision ? (float) exact : exact;
        boolean overflows = Double.isInfinite(result) && Double.isFinite(left) && Double.isFinite(right);
        return overflows ? null : Value.of(result);
    }

    private @Nullable Value onDecimals(BigDecimal left, BigDecimal right) {
        if (divides() && right.signum() == 0) {
            return null;
        }
        BigDecimal result = switch (operation) {
            case PLUS -> left.add(right);
            case MINUS -> left.subtract(right);
            case TIMES -> left.multiply(right);
            case DIVIDE -> left.divide(right, type.scale(), rounding);
            case MOD -> left.remainder(right);
            case NEGATE -> left.negate();
            case ABS -> left.abs();
            case BITWISE_AND -> throw new IllegalStateException("decimals have no bits");
        };
        return type.fromDecimal(result.setScale(type.scale(), rounding)).orElse(null);
    }

    private static double toDouble(ValueType type, Value value) {
        return value instanceof Value.OfDouble(double number)
                ? number
                : type.toDecimal(value).doubleValue();
    }
}
