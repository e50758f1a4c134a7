package dev.reckon.engine.sql;

import dev.reckon.engine.text.IntervalText;
import dev.reckon.rules.function.DateBin;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;

/** Respells the functions that time-series queries put their times into buckets with. */
final class TimeBuckets {
    /** A Monday, so that weeks start on one. */
    private static final String DEFAULT_ORIGIN = "2000-01-03 00:00:00";

    private TimeBuckets() {}

    /** {@code date_bin} and {@code time_bucket}, which take a stride, a time and perhaps an origin. */
    static SqlNode bin(SqlBasicCall call) {
        SqlParserPos at = call.getParserPosition();
        if (call.operandCount() < 2 || call.operandCount() > 3) {
            throw refusal(call, "takes a stride, a time and perhaps an origin");
        }
        SqlIntervalLiteral stride = stride(call);
        SqlIntervalLiteral.IntervalValue length = stride.getValueAs(SqlIntervalLiteral.IntervalValue.class);
        SqlNode time = Respellings.asTimestamp(call.operand(1));
        if (length.getIntervalQualifier().isYearMonth()) {
            SqlIntervalQualifier unit = new SqlIntervalQualifier(calendarUnit(call, length), null, at);
            return SqlStdOperatorTable.FLOOR.createCall(at, time, unit);
        }
        if (SqlParserUtil.intervalToMillis(length) * length.getSign() <= 0) {
            throw refusal(call, "needs a stride of a millisecond or more");
        }
        SqlNode origin = call.operandCount() == 3 ? call.operand(2) : SqlLiteral.createCharString(DEFAULT_ORIGIN, at);
        return DateBin.DATE_BIN.createCall(at, stride, time, Respellings.asTimestamp(origin));
    }

    /** {@code to_timestamp(seconds)} counts from 1970. */
    static SqlNode fromEpoch(SqlBasicCall call) {
        SqlParserPos at = call.getParserPosition();
        return SqlStdOperatorTable.PLUS.createCall(
                at,
                Respellings.asTimestamp(SqlLiteral.createCharString("1970-01-01 00:00:00", at)),
                SqlStdOperatorTable.MULTIPLY.createCall(
                        at, new IntervalText("1", TimeUnit.SECOND).at(at), call.operand(0)));
    }

    private static SqlIntervalLiteral stride(SqlBasicCall call) {
        if (call.operand(0) instanceof SqlIntervalLiteral interval) {
            return interval;
        }
        if (call.operand(0) instanceof SqlCharStringLiteral text) {
            Optional<IntervalText> length = IntervalText.of(text.getValueAs(String.class));
            if (length.isPresent()) {
                return length.get().at(text.getParserPosition());
            }
        }
        throw refusal(call, "needs a constant stride, such as INTERVAL '15 minutes'");
    }

    private static TimeUnit calendarUnit(SqlBasicCall call, SqlIntervalLiteral.IntervalValue length) {
        long months = call.operandCount() == 2 ? SqlParserUtil.intervalToMonths(length) * length.getSign() : 0;
        if (months != 1 && months != 3 && months != 12) {
            throw refusal(call, "takes a stride of months only if it is 1, 3 or 12 and there is no origin");
        }
        return months == 1 ? TimeUnit.MONTH : months == 3 ? TimeUnit.QUARTER : TimeUnit.YEAR;
    }

    private static RuntimeException refusal(SqlBasicCall call, String rule) {
        String message = call.getOperator().getName().toLowerCase(Locale.ROOT) + " " + rule;
        return SqlErrors.at(call, message);
    }
}
