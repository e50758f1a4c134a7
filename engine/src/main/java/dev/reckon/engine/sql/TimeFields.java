package dev.reckon.engine.sql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Enums;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.fun.SqlExtractFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.jspecify.annotations.Nullable;

/** Respells the functions that name a unit of time, which may be a string and plural: {@code date_trunc}, {@code date_part} and EXTRACT. */
final class TimeFields {
    /** Calcite's seconds since 1970 are whole, so that a quarter of a second is 0, and dividing them truncates. */
    static final SqlFunction EXTRACT_EPOCH = new SqlExtractFunction("EXTRACT_EPOCH", false) {
        @Override
        public RelDataType inferReturnType(SqlOperatorBinding call) {
            return Objects.requireNonNull(ReturnTypes.DOUBLE_NULLABLE.inferReturnType(call));
        }
    };

    private TimeFields() {}

    /** {@code date_trunc('month', t)} is {@code FLOOR(t TO MONTH)}. */
    static SqlNode truncate(SqlBasicCall call) {
        SqlIntervalQualifier unit = unitOf(call);
        if (unit == null) {
            throw SqlErrors.at(call, "Expected date_trunc(unit, time), with a unit such as 'hour' or 'month'");
        }
        return SqlStdOperatorTable.FLOOR.createCall(call.getParserPosition(), call.operand(1), unit);
    }

    static SqlNode extract(SqlBasicCall call) {
        SqlIntervalQualifier unit = unitOf(call);
        if (unit == null) {
            return call;
        }
        SqlOperator function = unit.getStartUnit() == TimeUnit.EPOCH ? EXTRACT_EPOCH : SqlStdOperatorTable.EXTRACT;
        return function.createCall(call.getParserPosition(), unit, withoutAge(call.operand(1), unit));
    }

    /** An age has both months and days, as no interval here does, but its years and months are those of a difference. */
    private static SqlNode withoutAge(SqlNode value, SqlIntervalQualifier unit) {
        if (!(value instanceof SqlCall age && age.getOperator().getName().equalsIgnoreCase("age"))) {
            return value;
        }
        AggregateSpellings.requireArguments(age, 1, 2, "[later, ] earlier");
        if (unit.getStartUnit() != TimeUnit.YEAR && unit.getStartUnit() != TimeUnit.MONTH) {
            throw SqlErrors.at(
                    age, "Only years and months can be taken from age(). For other units, subtract the times");
        }
        SqlParserPos at = age.getParserPosition();
        SqlNode later = age.operandCount() == 2 ? age.operand(0) : new SqlIdentifier("current_date", at);
        return SqlStdOperatorTable.MINUS_DATE.createCall(
                at,
                Respellings.asTimestamp(later),
                Respellings.asTimestamp(age.getOperandList().getLast()),
                new SqlIntervalQualifier(TimeUnit.YEAR, TimeUnit.MONTH, at));
    }

    private static @Nullable SqlIntervalQualifier unitOf(SqlBasicCall call) {
        String name = switch (call.operandCount() == 2 ? call.<SqlNode>operand(0) : null) {
            case SqlCharStringLiteral text -> text.getValueAs(String.class);
            case SqlIntervalQualifier unit -> Objects.requireNonNullElse(unit.timeFrameName, unit.timeUnitRange.name());
            case null, default -> "";
        };
        String singular = CharMatcher.is('S').trimTrailingFrom(name.toUpperCase(Locale.ROOT));
        TimeUnit unit = Enums.getIfPresent(TimeUnit.class, singular).orNull();
        return unit == null
                ? null
                : new SqlIntervalQualifier(unit, null, call.operand(0).getParserPosition());
    }
}
