package dev.reckon.engine.rollup.level;

import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A table's time column. Its values are counted in <em>ticks</em> since 1970.
 *
 * @param column the name in the source, and in each level
 * @param type TIMESTAMP, DATE or a whole number
 * @param unit the length of a tick: a microsecond for timestamps, a day for dates, and what a number counts
 */
public record TimeAxis(String column, ColumnType type, TimeUnit unit) {
    /** The whole ticks in a period. */
    public long ticks(Duration period) {
        return unit.convert(period);
    }

    /** The length of so many ticks. */
    public Duration period(long ticks) {
        return Duration.of(ticks, unit.toChronoUnit());
    }

    /** The tick in which a moment lies. */
    public long tickAt(Instant moment) {
        long toward1970 = ticks(Duration.between(Instant.EPOCH, moment));
        return momentOf(toward1970).isAfter(moment) ? toward1970 - 1 : toward1970;
    }

    /** The column's value at a tick: a LocalDateTime, a LocalDate or a Long. */
    public Object valueAt(long tick) {
        return switch (type.name()) {
            case TIMESTAMP -> LocalDateTime.ofInstant(momentOf(tick), ZoneOffset.UTC);
            case DATE -> LocalDate.ofEpochDay(tick);
            default -> tick;
        };
    }

    /** A time as a BIGINT of ticks. */
    public RexNode ticks(RexBuilder rex, RexNode time) {
        RelDataType bigint = typeOf(rex, SqlTypeName.BIGINT);
        return switch (type.name()) {
            case TIMESTAMP -> rex.makeCall(bigint, SqlLibraryOperators.UNIX_MICROS, List.of(time));
            case DATE -> {
                RexNode midnight = rex.makeCast(typeOf(rex, SqlTypeName.TIMESTAMP), time);
                RexNode micros = rex.makeCall(bigint, SqlLibraryOperators.UNIX_MICROS, List.of(midnight));
                yield arithmetic(rex, SqlStdOperatorTable.DIVIDE, micros, number(rex, unit.toMicros(1)));
            }
            default -> rex.ensureType(bigint, time, false);
        };
    }

    /** The time that a BIGINT of ticks stands for. */
    public RexNode timeOf(RexBuilder rex, RexNode ticks) {
        RexNode time = switch (type.name()) {
            case TIMESTAMP -> timestampOf(rex, ticks);
            case DATE ->
                timestampOf(rex, arithmetic(rex, SqlStdOperatorTable.MULTIPLY, ticks, number(rex, unit.toMicros(1))));
            default -> ticks;
        };
        return rex.ensureType(type.toRelDataType(rex.getTypeFactory()), time, false);
    }

    /** A time rounded down, before 1970 too, to a multiple of so many ticks. It keeps the column's type. */
    public RexNode floor(RexBuilder rex, RexNode time, long grain) {
        if (grain == 1) {
            return time;
        }
        RexNode ticks = ticks(rex, time);
        RexNode size = number(rex, grain);
        RexNode signed = arithmetic(rex, SqlStdOperatorTable.MOD, ticks, size);
        RexNode positive = arithmetic(rex, SqlStdOperatorTable.PLUS, signed, size);
        RexNode excess = arithmetic(rex, SqlStdOperatorTable.MOD, positive, size);
        return timeOf(rex, arithmetic(rex, SqlStdOperatorTable.MINUS, ticks, excess));
    }

    /** A condition that is TRUE of these times, and FALSE or NULL of the others. */
    public RexNode within(RexBuilder rex, RexNode time, ValueSet times) {
        return TimeRanges.condition(
                rex, time, times, (comparison, tick) -> rex.makeCall(comparison, ticks(rex, time), number(rex, tick)));
    }

    private Instant momentOf(long tick) {
        return Instant.EPOCH.plus(period(tick));
    }

    private static RexNode timestampOf(RexBuilder rex, RexNode micros) {
        return rex.makeCall(typeOf(rex, SqlTypeName.TIMESTAMP), SqlLibraryOperators.TIMESTAMP_MICROS, List.of(micros));
    }

    private static RexNode arithmetic(RexBuilder rex, SqlOperator operator, RexNode left, RexNode right) {
        return rex.makeCall(typeOf(rex, SqlTypeName.BIGINT), operator, List.of(left, right));
    }

    private static RexNode number(RexBuilder rex, long value) {
        return rex.makeBigintLiteral(BigDecimal.valueOf(value));
    }

    private static RelDataType typeOf(RexBuilder rex, SqlTypeName name) {
        return ColumnType.of(name).toRelDataType(rex.getTypeFactory());
    }
}
