package dev.reckon.engine.backend.sql;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.util.HexFormat;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Writes values: those that Calcite keeps in literals and ranges, and the Java values of parameters. */
final class Literals {
    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();

    private Literals() {}

    /** A value with exactly this type. */
    static String write(@Nullable Object value, RelDataType type, Dialect dialect) {
        return switch (value) {
            case null -> type.getSqlTypeName() == SqlTypeName.NULL ? "NULL" : dialect.cast("NULL", type);
            case Boolean truth -> truth ? "TRUE" : "FALSE";
            case Enum<?> flag -> flag.name();
            case NlsString text -> dialect.string(text.getValue());
            case String text when SqlTypeUtil.isCharacter(type) -> dialect.string(text);
            case ByteString bytes -> dialect.binary(bytes.toString(16));
            case byte[] bytes -> dialect.binary(HexFormat.of().formatHex(bytes));
            case Period period -> "INTERVAL '" + period.toTotalMonths() + " months'";
            case Duration duration -> "INTERVAL '" + duration.toNanos() / 1000 + " microseconds'";
            case BigDecimal count when SqlTypeUtil.isInterval(type) -> interval(count.longValue(), type);
            case BigDecimal number when SqlTypeUtil.isExactNumeric(type) -> exact(number, type, dialect);
            case TimestampString utc
            when type.getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                dialect.cast("'" + utc + "+00'", type);
            default -> dialect.cast(dialect.string(value.toString()), type);
        };
    }

    /** A value that is only compared with others of a type, so that a number needs no cast. */
    static String comparand(Object value, RelDataType type, Dialect dialect) {
        return value instanceof BigDecimal number && SqlTypeUtil.isExactNumeric(type)
                ? number.toPlainString()
                : write(value, type, dialect);
    }

    private static String exact(BigDecimal number, RelDataType type, Dialect dialect) {
        String digits = number.toPlainString();
        boolean typedByItsDigits = switch (type.getSqlTypeName()) {
            case INTEGER -> number.scale() <= 0 && number.intValue() != Integer.MIN_VALUE;
            case DECIMAL -> number.scale() > 0 && number.scale() == type.getScale() && fills(number, type);
            default -> false;
        };
        if (!typedByItsDigits) {
            return dialect.cast(digits, type);
        }
        return number.signum() < 0 ? "(" + digits + ")" : digits;
    }

    private static boolean fills(BigDecimal number, RelDataType type) {
        return Math.max(number.precision(), number.scale() + 1) >= type.getPrecision();
    }

    private static String interval(long count, RelDataType type) {
        if (Intervals.isMonths(type)) {
            return "INTERVAL '" + count + " months'";
        }
        return count % MILLIS_PER_DAY == 0
                ? "INTERVAL '" + count / MILLIS_PER_DAY + " days'"
                : "INTERVAL '" + count + " milliseconds'";
    }
}
