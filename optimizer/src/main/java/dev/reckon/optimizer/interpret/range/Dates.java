package dev.reckon.optimizer.interpret.range;

import com.google.common.math.LongMath;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.function.LongUnaryOperator;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Functions of one date or timestamp on whose results all engines agree, on the longs that hold them. The interpreter
 * applies them to rows, and {@link DateBounds} to the ends of ranges. They throw {@link ArithmeticException} outside
 * the years 1 to 9999.
 */
public final class Dates {
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private Dates() {}

    /** A function, and the position of the operand that it applies to; a call's other operands are constants. */
    public record Function(int operand, LongUnaryOperator onValue) {}

    /** The function of a call to EXTRACT, FLOOR, DATE_TRUNC, + or -, or null if it is none of those known here. */
    public static @Nullable Function of(RexCall call) {
        return switch (call.getKind()) {
            case EXTRACT -> extract(call);
            case FLOOR, DATE_TRUNC -> truncate(call);
            case PLUS, MINUS -> shift(call);
            default -> null;
        };
    }

    /** Whether a day is in the years 1 to 9999. */
    public static boolean isOrdinary(long day) {
        return day >= FIRST_DAY && day <= LAST_DAY;
    }

    /** The units of a type in one day. */
    public static long perDay(ValueType type) {
        return type.kind() == Kind.DATE ? 1 : 86_400 * LongMath.pow(10, type.scale());
    }

    /** The unit that an operand names, or null. */
    static @Nullable TimeUnit unit(RexNode operand) {
        return switch (operand instanceof RexLiteral literal ? literal.getValue() : null) {
            case TimeUnitRange range when range.endUnit == null -> range.startUnit;
            case TimeUnit unit -> unit;
            case null, default -> null;
        };
    }

    /** {@code EXTRACT(unit FROM operand)}, or null. */
    static @Nullable Function extract(RexCall call) {
        ValueType type = ValueTypes.of(call.operands.getLast().getType());
        if (!ValueTypes.isDated(type) || !ValueTypes.of(call.getType()).equals(ValueType.INTEGER)) {
            return null;
        }
        long perDay = perDay(type);
        LongUnaryOperator field = switch (unit(call.operands.getFirst())) {
            case YEAR -> value -> date(value, perDay).getYear();
            case QUARTER -> value -> date(value, perDay).get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> value -> date(value, perDay).getMonthValue();
            case DAY -> value -> date(value, perDay).getDayOfMonth();
            case DOY -> value -> date(value, perDay).getDayOfYear();
            case ISODOW -> value -> date(value, perDay).getDayOfWeek().getValue();
            case HOUR -> value -> Math.floorMod(value, perDay) * 24 / perDay;
            case MINUTE -> value -> Math.floorMod(value, perDay) * 24 * 60 / perDay % 60;
            case null, default -> null;
        };
        return field == null ? null : new Function(1, field);
    }

    /** {@code FLOOR(operand TO unit)} or its other spellings, or null. */
    static @Nullable Function truncate(RexCall call) {
        ValueType type = ValueTypes.of(call.getType());
        if (call.operands.size() != 2
                || !ValueTypes.isDated(type)
                || !type.equals(ValueTypes.of(call.operands.getFirst().getType()))) {
            return null;
        }
        long perDay = perDay(type);
        LongUnaryOperator start = switch (unit(call.operands.getLast())) {
            case YEAR -> value -> date(value, perDay).withDayOfYear(1).toEpochDay() * perDay;
            case QUARTER ->
                value -> date(value, perDay).with(IsoFields.DAY_OF_QUARTER, 1).toEpochDay() * perDay;
            case MONTH -> value -> date(value, perDay).withDayOfMonth(1).toEpochDay() * perDay;
            case DAY -> multipleOf(perDay);
            case HOUR -> multipleOf(Math.ceilDiv(perDay, 24));
            case MINUTE -> multipleOf(Math.ceilDiv(perDay, 24 * 60));
            case null, default -> null;
        };
        return start == null ? null : new Function(0, start);
    }

    /** A date or timestamp plus or minus a constant interval, or null. */
    static @Nullable Function shift(RexCall call) {
        ValueType type = ValueTypes.of(call.getType());
        if (call.operands.size() != 2
                || !ValueTypes.isDated(type)
                || !type.equals(ValueTypes.of(call.operands.getFirst().getType()))
                || !(call.operands.getLast() instanceof RexLiteral interval)
                || !SqlTypeName.INTERVAL_TYPES.contains(interval.getTypeName())
                || !(interval.getValue() instanceof BigDecimal size)) {
            return null;
        }
        BigDecimal amount = call.isA(SqlKind.MINUS) ? size.negate() : size;
        long perDay = perDay(type);
        if (isMonths(interval)) {
            return new Function(0, value -> {
                long day =
                        date(value, perDay).plusMonths(amount.intValueExact()).toEpochDay();
                return checked(Math.multiplyExact(day, perDay) + Math.floorMod(value, perDay), perDay);
            });
        }
        BigDecimal[] units = amount.multiply(BigDecimal.valueOf(perDay))
                .divideAndRemainder(NumberLine.SECONDS_A_DAY.movePointRight(3));
        if (units[1].signum() != 0 || units[0].toBigInteger().bitLength() >= Long.SIZE) {
            return null; // hours added to a date make a timestamp in some engines, and are dropped in others
        }
        long step = units[0].longValue();
        return new Function(0, value -> checked(Math.addExact(checked(value, perDay), step), perDay));
    }

    static boolean isMonths(RexNode interval) {
        return SqlTypeName.YEAR_INTERVAL_TYPES.contains(interval.getType().getSqlTypeName());
    }

    private static LongUnaryOperator multipleOf(long step) {
        return value -> Math.multiplyExact(Math.floorDiv(value, step), step);
    }

    private static LocalDate date(long value, long perDay) {
        return LocalDate.ofEpochDay(Math.floorDiv(checked(value, perDay), perDay));
    }

    private static long checked(long value, long perDay) {
        if (!isOrdinary(Math.floorDiv(value, perDay))) {
            throw new ArithmeticException("the date is out of range");
        }
        return value;
    }
}
