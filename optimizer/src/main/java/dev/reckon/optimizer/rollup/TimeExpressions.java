package dev.reckon.optimizer.rollup;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.interpret.range.Dates;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.rules.function.DateBin;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads expressions of the time column as {@link Stairs}. Values are whole numbers, days for dates, and microseconds
 * for timestamps and intervals.
 */
record TimeExpressions(int timeColumn) {
    private static final long SECOND = 1_000_000;
    private static final long DAY = 86_400 * SECOND;

    /** Dividing these as doubles never rounds up to a whole number. */
    private static final ValueSet EXACT_AS_DOUBLES = Limits.longs(-(1L << 52), 1L << 52);

    /** The stairs that give an expression's very value, or null. */
    @Nullable
    Stairs value(RexNode expression) {
        try {
            if (expression instanceof RexInputRef column) {
                return column.getIndex() == timeColumn ? Stairs.TIME : null;
            }
            Stairs stairs = expression instanceof RexCall call && isCounted(call.getType()) ? call(call) : null;
            // Where a number overflows its type, the source's rows fail or wrap around as they would have.
            return stairs == null ? null : stairs.onlyWhere(Limits.of(expression.getType()));
        } catch (ArithmeticException tooLarge) {
            return null;
        }
    }

    /** Stairs between whose steps an expression stays the same, or null. A month, for one, is the same all day. */
    @Nullable
    Stairs steps(RexNode expression) {
        Stairs value = value(expression);
        if (value != null || !(expression instanceof RexCall call)) {
            return value;
        }
        try {
            List<RexNode> operands = call.operands;
            return switch (call.getKind()) {
                case FLOOR -> operands.size() == 2 ? inUnits(operands.get(0), operands.get(1)) : floorOfQuotient(call);
                case EXTRACT -> inUnits(operands.get(1), operands.get(0));
                case DIVIDE, CHECKED_DIVIDE -> partOfCycle(call);
                default -> call.op.getName().equals("DATE_PART") ? inUnits(operands.get(1), operands.get(0)) : null;
            };
        } catch (ArithmeticException tooLarge) {
            return null;
        }
    }

    /** A length of time, in the words of a spec if the column has a known unit. */
    static String period(long length, RelDataType column) {
        ValueType type = ValueTypes.of(column);
        if (!ValueTypes.isDated(type)) {
            return Long.toString(length);
        }
        long perDay = Dates.perDay(type);
        return length % perDay == 0
                ? length / perDay + "d"
                : Duration.ofNanos(length * (DAY * 1000 / perDay))
                        .toString()
                        .substring("PT".length())
                        .toLowerCase(Locale.ROOT);
    }

    private @Nullable Stairs call(RexCall call) {
        List<RexNode> operands = call.operands;
        return switch (call.getKind()) {
            case CAST -> cast(call);
            case PLUS, CHECKED_PLUS -> isUniform(call) ? commuting(call, Stairs::plus) : null;
            case MINUS, CHECKED_MINUS -> isUniform(call) ? difference(call) : null;
            case TIMES, CHECKED_TIMES -> commuting(call, Stairs::times);
            case DIVIDE, CHECKED_DIVIDE ->
                SqlTypeUtil.isIntType(call.getType())
                        ? apply(operands.get(0), operands.get(1), Stairs::truncatingDiv)
                        : null;
            case FLOOR -> SqlTypeUtil.isIntType(call.getType()) ? value(operands.getFirst()) : truncated(call);
            case EXTRACT -> unit(operands.get(0)).equals("EPOCH") ? epoch(operands.get(1)) : null;
            default -> call.op.equals(DateBin.DATE_BIN) ? bin(operands) : null;
        };
    }

    private @Nullable Stairs cast(RexCall cast) {
        RexNode operand = cast.operands.getFirst();
        RelDataType from = operand.getType();
        RelDataType to = cast.getType();
        if (SqlTypeUtil.isIntType(to) && SqlTypeUtil.isApproximateNumeric(from)) {
            return operand instanceof RexCall floor && floor.isA(SqlKind.FLOOR) ? floorOfQuotient(floor) : null;
        }
        Stairs inner = value(operand);
        if (inner == null) {
            return null;
        }
        if (isTimestamp(from) && SqlTypeUtil.isDate(to)) {
            return inner.floorDiv(DAY);
        }
        if (SqlTypeUtil.isDate(from) && isTimestamp(to)) {
            return inner.times(DAY);
        }
        return Casts.isLossless(from, to) ? inner : null;
    }

    /** {@code t - c}, or {@code t - t % c}. */
    private @Nullable Stairs difference(RexCall call) {
        RexNode left = call.operands.get(0);
        if (Casts.stripLossless(call.operands.get(1)) instanceof RexCall remainder
                && remainder.isA(SqlKind.MOD)
                && Casts.stripLossless(remainder.operands.get(0)).equals(Casts.stripLossless(left))) {
            return apply(left, remainder.operands.get(1), (stairs, step) -> {
                Stairs quotient = stairs.truncatingDiv(step);
                return quotient == null ? null : quotient.times(step);
            });
        }
        return apply(left, call.operands.get(1), (stairs, constant) -> stairs.plus(Math.negateExact(constant)));
    }

    /** {@code t % 86400 / 3600} steps where {@code t / 3600} does. */
    private @Nullable Stairs partOfCycle(RexCall quotient) {
        if (!SqlTypeUtil.isIntType(quotient.getType())
                || !(Casts.stripLossless(quotient.operands.get(0)) instanceof RexCall remainder
                        && remainder.isA(SqlKind.MOD))) {
            return null;
        }
        Long cycle = constant(remainder.operands.get(1));
        return cycle == null || cycle <= 0
                ? null
                : apply(
                        remainder.operands.get(0),
                        quotient.operands.get(1),
                        (stairs, part) -> part <= 0 ? null : stairs.truncatingDiv(LongMath.gcd(cycle, part)));
    }

    /** {@code FLOOR(t / 3600.0)}, which rounds down before 1970 too. */
    private @Nullable Stairs floorOfQuotient(RexCall floor) {
        if (!(floor.operands.getFirst() instanceof RexCall quotient
                && quotient.isA(SqlKind.DIVIDE)
                && quotient.getType().getSqlTypeName() == SqlTypeName.DOUBLE)) {
            return null;
        }
        RexNode dividend = quotient.operands.getFirst();
        if (dividend instanceof RexCall cast
                && cast.isA(SqlKind.CAST)
                && cast.getType().getSqlTypeName() == SqlTypeName.DOUBLE) {
            dividend = cast.operands.getFirst();
        }
        if (dividend instanceof RexCall seconds && isEpochWithFraction(seconds)) {
            return apply(
                    seconds.operands.get(1),
                    quotient.operands.get(1),
                    (micros, divisor) ->
                            micros.onlyWhere(EXACT_AS_DOUBLES).floorDiv(Math.multiplyExact(divisor, SECOND)));
        }
        return apply(
                dividend,
                quotient.operands.get(1),
                (stairs, divisor) -> stairs.onlyWhere(EXACT_AS_DOUBLES).floorDiv(divisor));
    }

    private static boolean isEpochWithFraction(RexCall call) {
        return call.isA(SqlKind.EXTRACT)
                && call.getType().getSqlTypeName() == SqlTypeName.DOUBLE
                && unit(call.operands.get(0)).equals("EPOCH")
                && isTimestamp(call.operands.get(1).getType());
    }

    private @Nullable Stairs truncated(RexCall floor) {
        long length = length(unit(floor.operands.getLast()));
        Stairs time = isTimestamp(floor.getType()) ? value(floor.operands.get(0)) : null;
        return time == null || length == 0 ? null : time.floorTo(length);
    }

    /** Before 1970, engines round a fraction of a second either way. */
    private @Nullable Stairs epoch(RexNode point) {
        Stairs time = isTimestamp(point.getType()) ? value(point) : null;
        return time == null ? null : time.truncatingDiv(SECOND);
    }

    private @Nullable Stairs bin(List<RexNode> operands) {
        Long origin = constant(operands.get(2));
        return origin == null
                ? null
                : apply(operands.get(1), operands.get(0), (time, stride) -> {
                    long offset = Math.floorMod(origin, stride);
                    Stairs rounded = time.plus(-offset).floorTo(stride);
                    return rounded == null ? null : rounded.plus(offset);
                });
    }

    /** The steps of a timestamp's field, or of its rounding to a unit. Seconds may come with their fraction. */
    private @Nullable Stairs inUnits(RexNode point, RexNode unit) {
        long length = switch (unit(unit)) {
            case "MINUTE", "HOUR" -> length(unit(unit));
            case "DAY", "DOW", "ISODOW", "DOY", "WEEK", "MONTH", "QUARTER", "YEAR", "ISOYEAR" -> DAY;
            case "DECADE", "CENTURY", "MILLENNIUM" -> DAY;
            default -> 0;
        };
        Stairs time = isTimestamp(point.getType()) ? value(point) : null;
        return time == null ? null : time.floorDiv(length);
    }

    private @Nullable Stairs commuting(RexCall call, BiFunction<Stairs, Long, @Nullable Stairs> operation) {
        int variable = constant(call.operands.get(0)) == null ? 0 : 1;
        return apply(call.operands.get(variable), call.operands.get(1 - variable), operation);
    }

    private @Nullable Stairs apply(
            RexNode variable, RexNode fixed, BiFunction<Stairs, Long, @Nullable Stairs> operation) {
        Long constant = constant(fixed);
        Stairs stairs = constant == null ? null : value(variable);
        return constant == null || stairs == null ? null : operation.apply(stairs, constant);
    }

    /** Whether the operands of a sum count in the same unit, as those of {@code date + interval} do not. */
    private static boolean isUniform(RexCall sum) {
        return sum.operands.size() == 2
                && sum.operands.stream().noneMatch(operand -> SqlTypeUtil.isDate(operand.getType()))
                && (isTimestamp(sum.getType()) || SqlTypeUtil.isIntType(sum.getType()));
    }

    private static @Nullable Long constant(RexNode expression) {
        if (!(Casts.stripLossless(expression) instanceof RexLiteral literal) || literal.isNull()) {
            return null;
        }
        RelDataType type = literal.getType();
        if (isTimestamp(type) || (SqlTypeUtil.isDate(type) && isTimestamp(expression.getType()))) {
            return Literals.value(literal) instanceof Value.OfLong(long time)
                    ? Math.multiplyExact(time, isTimestamp(type) ? 1 : DAY)
                    : null;
        }
        if (!(literal.getValue() instanceof Number number) || !(SqlTypeUtil.isNumeric(type) || isDuration(type))) {
            return null;
        }
        BigDecimal exact = number instanceof BigDecimal decimal
                ? decimal
                : Double.isFinite(number.doubleValue()) ? new BigDecimal(number.doubleValue()) : null;
        return exact == null
                ? null
                : exact.movePointRight(isDuration(type) ? 3 : 0).longValueExact();
    }

    /** The microseconds of a unit that always has as many, or 0. */
    private static long length(String unit) {
        return switch (unit) {
            case "SECOND" -> SECOND;
            case "MINUTE" -> 60 * SECOND;
            case "HOUR" -> 3_600 * SECOND;
            case "DAY" -> DAY;
            default -> 0;
        };
    }

    /** A unit comes as a flag or as a string. */
    private static String unit(RexNode operand) {
        if (!(operand instanceof RexLiteral literal) || literal.isNull()) {
            return "";
        }
        Object name =
                SqlTypeUtil.isCharacter(literal.getType()) ? literal.getValueAs(String.class) : literal.getValue();
        return String.valueOf(name).toUpperCase(Locale.ROOT);
    }

    private static boolean isCounted(RelDataType type) {
        return ValueTypes.of(type).kind() == Kind.INTEGER
                || SqlTypeUtil.isDate(type)
                || isTimestamp(type)
                || isDuration(type);
    }

    private static boolean isTimestamp(RelDataType type) {
        return ValueTypes.of(type).equals(ValueType.TIMESTAMP);
    }

    private static boolean isDuration(RelDataType type) {
        return SqlTypeName.DAY_INTERVAL_TYPES.contains(type.getSqlTypeName());
    }
}
