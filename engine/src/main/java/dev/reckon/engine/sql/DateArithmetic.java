package dev.reckon.engine.sql;

import dev.reckon.engine.text.IntervalText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.TimeString;

/** PostgreSQL's {@code date + days}, {@code date - date}, {@code date + time} and {@code timestamp - timestamp}, which standard SQL lacks. */
final class DateArithmetic extends SqlBinaryOperator {
    private static final SqlIntervalQualifier DAY = new SqlIntervalQualifier(TimeUnit.DAY, null, SqlParserPos.ZERO);
    private static final DateArithmetic PLUS_DAYS = new DateArithmetic("+", ReturnTypes.DATE_NULLABLE);
    private static final DateArithmetic MINUS_DAYS = new DateArithmetic("-", ReturnTypes.DATE_NULLABLE);
    private static final DateArithmetic DAYS_BETWEEN = new DateArithmetic("-", ReturnTypes.INTEGER_NULLABLE);

    private static final DateArithmetic TIME_BETWEEN = new DateArithmetic(
            "-",
            ReturnTypes.cascade(
                    call -> call.getTypeFactory()
                            .createSqlIntervalType(
                                    new SqlIntervalQualifier(TimeUnit.DAY, 9, TimeUnit.SECOND, 6, SqlParserPos.ZERO)),
                    SqlTypeTransforms.TO_NULLABLE));

    private DateArithmetic(String name, SqlReturnTypeInference returnType) {
        super(name, SqlKind.OTHER, 40, true, returnType, InferTypes.FIRST_KNOWN, OperandTypes.ANY_ANY);
    }

    /** Gives a sum or difference one of these operators, if its operands' types call for it. */
    static void recognize(SqlBasicCall call, Function<SqlNode, RelDataType> typeOf) {
        boolean plus = call.getOperator() == SqlStdOperatorTable.PLUS;
        if (!plus && call.getOperator() != SqlStdOperatorTable.MINUS) {
            return;
        }
        RelDataType left = typeOf.apply(call.operand(0));
        if (SqlTypeUtil.isDatetime(left) && call.operand(1) instanceof SqlCharStringLiteral text) {
            call.setOperand(1, typed(text, left, plus));
        }
        RelDataType right = typeOf.apply(call.operand(1));
        if (SqlTypeUtil.isDate(left) && SqlTypeUtil.isIntType(right)) {
            call.setOperator(plus ? PLUS_DAYS : MINUS_DAYS);
        } else if (plus && SqlTypeUtil.isIntType(left) && SqlTypeUtil.isDate(right)) {
            call.setOperator(PLUS_DAYS);
        } else if (!plus && SqlTypeUtil.isDate(left) && SqlTypeUtil.isDate(right)) {
            call.setOperator(DAYS_BETWEEN);
        } else if (!plus && ((isMoment(left) && isMoment(right)) || (isTime(left) && isTime(right)))) {
            call.setOperator(TIME_BETWEEN);
        } else if (plus && SqlTypeUtil.isDate(left) && isTime(right)) {
            SqlParserPos at = call.getParserPosition();
            call.setOperand(0, Respellings.asTimestamp(call.operand(0)));
            call.setOperand(
                    1,
                    TIME_BETWEEN.createCall(
                            at, call.operand(1), SqlLiteral.createTime(new TimeString(0, 0, 0), 0, at)));
        } else if (SqlTypeUtil.isDate(left) && hasTimeOfDay(call.operand(1), typeOf)) {
            call.setOperand(0, Respellings.asTimestamp(call.operand(0)));
        } else if (SqlTypeUtil.isDate(right) && hasTimeOfDay(call.operand(0), typeOf)) {
            call.setOperand(1, Respellings.asTimestamp(call.operand(1)));
        }
    }

    /** A string after a time is an interval or, if it is subtracted and looks like one, another such time. */
    private static SqlNode typed(SqlCharStringLiteral text, RelDataType time, boolean added) {
        String written = text.getValueAs(String.class);
        Optional<IntervalText> interval =
                written.chars().anyMatch(Character::isLetter) ? IntervalText.of(written) : Optional.empty();
        if (interval.isPresent()) {
            return interval.get().at(text.getParserPosition());
        }
        return added ? text : Respellings.castTo(time.getSqlTypeName(), text);
    }

    private static boolean isTime(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.TIME;
    }

    private static boolean isMoment(RelDataType type) {
        return SqlTypeUtil.isDate(type) || type.getSqlTypeName() == SqlTypeName.TIMESTAMP;
    }

    private static boolean hasTimeOfDay(SqlNode interval, Function<SqlNode, RelDataType> typeOf) {
        SqlTypeName type = typeOf.apply(interval).getSqlTypeName();
        return SqlTypeName.DAY_INTERVAL_TYPES.contains(type)
                && (type != SqlTypeName.INTERVAL_DAY
                        || SelectShorthands.has(interval, part -> isFraction(part, typeOf)));
    }

    /** Half of {@code INTERVAL '1' DAY} is still of days to Calcite. */
    private static boolean isFraction(SqlNode part, Function<SqlNode, RelDataType> typeOf) {
        return part instanceof SqlCall call
                && (call.getKind() == SqlKind.DIVIDE || call.getKind() == SqlKind.TIMES)
                && SqlTypeUtil.isInterval(typeOf.apply(call))
                && (call.getKind() == SqlKind.DIVIDE
                        || call.getOperandList().stream()
                                .map(typeOf)
                                .anyMatch(factor -> SqlTypeUtil.isApproximateNumeric(factor)
                                        || (SqlTypeUtil.isDecimal(factor) && factor.getScale() > 0)));
    }

    RexNode convert(SqlRexContext context, SqlCall call) {
        if (this == DAYS_BETWEEN) {
            SqlCall difference = SqlStdOperatorTable.TIMESTAMP_DIFF.createCall(
                    call.getParserPosition(), DAY, call.operand(1), call.operand(0));
            return Objects.requireNonNull(StandardConvertletTable.INSTANCE.get(difference))
                    .convertCall(context, difference);
        }
        RexBuilder rex = context.getRexBuilder();
        List<RexNode> operands =
                call.getOperandList().stream().map(context::convertExpression).toList();
        if (this == TIME_BETWEEN) {
            return rex.makeCall(
                    context.getValidator().getValidatedNodeType(call), SqlStdOperatorTable.MINUS_DATE, operands);
        }
        int date = SqlTypeUtil.isDate(operands.getFirst().getType()) ? 0 : 1;
        SqlOperator operator = this == PLUS_DAYS ? SqlStdOperatorTable.DATETIME_PLUS : SqlStdOperatorTable.MINUS_DATE;
        return rex.makeCall(
                context.getValidator().getValidatedNodeType(call),
                operator,
                List.of(operands.get(date), interval(operands.get(1 - date), rex)));
    }

    private static RexNode interval(RexNode days, RexBuilder rex) {
        BigDecimal count = days instanceof RexLiteral literal ? literal.getValueAs(BigDecimal.class) : null;
        return count != null
                ? rex.makeIntervalLiteral(TimeUnit.DAY.multiplier.multiply(count), DAY)
                : rex.makeCall(
                        SqlStdOperatorTable.MULTIPLY, rex.makeIntervalLiteral(TimeUnit.DAY.multiplier, DAY), days);
    }

    /** Calcite would look the operator up again by its name, and find the standard one. */
    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
        return validateOperands(validator, scope, call);
    }
}
