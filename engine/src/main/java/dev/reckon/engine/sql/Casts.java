package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/**
 * Casts, with those of literals done at once: in {@code day < '2024-01-31'} the optimizer sees a date, and a string
 * that spells none is an error at its place in the query.
 */
final class Casts {
    private static final Pattern WITH_OFFSET =
            Pattern.compile("(.{8,10}[ T][\\d:.]+) ?(?:Z|UTC|([-+]\\d\\d(?::?\\d\\d)?))");

    private Casts() {}

    static RexNode cast(RexNode operand, RelDataType type, SqlNode written, SqlRexContext context) {
        RexBuilder rex = context.getRexBuilder();
        if (operand.getType() == type) {
            return operand;
        }
        String text = operand instanceof RexLiteral literal ? text(literal, type) : null;
        if (text == null) {
            return rex.makeCast(written.getParserPosition(), type, operand, true, false);
        }
        ColumnType target = SqlTypeUtil.isDecimal(type)
                ? ColumnType.decimal(type.getPrecision(), type.getScale())
                : ColumnType.of(type.getSqlTypeName());
        Optional<Object> value = Values.parse(text, target).or(() -> withOffset(text, target));
        if (value.isEmpty() && SqlTypeUtil.isCharacter(operand.getType())) {
            throw SqlErrors.at(written, "'" + text + "' is not a value of type " + target);
        }
        return value.map(known -> literal(known, type, rex))
                .orElseGet(() -> rex.makeAbstractCast(type, operand, false));
    }

    /** As in a file, a timestamp with an offset is read in UTC. A date is the one that is written. */
    private static Optional<Object> withOffset(String text, ColumnType type) {
        Matcher parts = WITH_OFFSET.matcher(text.strip());
        try {
            return !parts.matches()
                    ? Optional.empty()
                    : Values.parse(parts.group(1), type)
                            .map(value -> value instanceof LocalDateTime at && parts.group(2) != null
                                    ? at.minusSeconds(
                                            ZoneOffset.of(parts.group(2)).getTotalSeconds())
                                    : value);
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    /** A literal of a value of one of the classes that {@link Values} gives. */
    static RexNode literal(Object value, RelDataType type, RexBuilder rex) {
        Object calcites = switch (value) {
            case LocalDate date -> DateString.fromDaysSinceEpoch((int) date.toEpochDay());
            case LocalTime time ->
                new TimeString(time.getHour(), time.getMinute(), time.getSecond()).withNanos(time.getNano());
            case LocalDateTime at ->
                new TimestampString(
                                at.getYear(),
                                at.getMonthValue(),
                                at.getDayOfMonth(),
                                at.getHour(),
                                at.getMinute(),
                                at.getSecond())
                        .withNanos(at.getNano());
            default -> value;
        };
        return rex.makeLiteral(calcites, type, true);
    }

    /** The literal as text, if reading that text as the type is the same as casting. */
    private static @Nullable String text(RexLiteral literal, RelDataType type) {
        if (literal.isNull()) {
            return null;
        }
        boolean dated = SqlTypeUtil.isDate(type) || type.getSqlTypeName() == SqlTypeName.TIMESTAMP;
        boolean numeric = SqlTypeUtil.isNumeric(type);
        return switch (literal.getType().getSqlTypeName()) {
            case VARCHAR ->
                dated || numeric || SqlTypeUtil.isBoolean(type) || type.getSqlTypeName() == SqlTypeName.TIME
                        ? literal.getValueAs(String.class)
                        : null;
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
                numeric ? String.valueOf(literal.getValueAs(BigDecimal.class)) : null;
            case DATE -> dated ? String.valueOf(literal.getValueAs(DateString.class)) : null;
            case TIMESTAMP -> dated ? String.valueOf(literal.getValueAs(TimestampString.class)) : null;
            default -> null;
        };
    }
}
