package dev.reckon.rules.expression;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHARACTER_LENGTH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHAR_LENGTH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CONCAT;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LOWER;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUBSTRING;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.UPPER;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** What evaluating an expression may do besides giving the one value that its columns determine. */
public final class Effects {
    private Effects() {}

    /**
     * Whether some row could make the expression raise an error, overflow included. Such an expression is never copied
     * onto other columns or lifted out of its CASE. Functions that are not known to be safe can fail.
     */
    public static boolean canFail(RexNode expression) {
        return Expressions.any(expression, part -> part instanceof RexCall call && !isTotal(call));
    }

    /** Whether equal rows give equal values throughout one query. The plans of subqueries are not entered. */
    public static boolean isDeterministic(RexNode expression) {
        return !Expressions.any(expression, part -> part instanceof RexCall call && !call.op.isDeterministic());
    }

    /** Whether the expression means the same in any operator: it is deterministic, with no window and no subquery. */
    public static boolean isMovable(RexNode expression) {
        return !Expressions.any(
                expression,
                part -> part instanceof RexCall call
                        && (call instanceof RexSubQuery || call instanceof RexOver || !call.op.isDeterministic()));
    }

    /** Whether a cast keeps every value distinct and in order, and so cannot fail. */
    public static boolean isLossless(RelDataType from, RelDataType to) {
        if (SqlTypeUtil.equalSansNullability(from, to)) {
            return true;
        }
        if (SqlTypeUtil.isExactNumeric(from) && SqlTypeUtil.isExactNumeric(to)) {
            return SqlTypeUtil.isIntType(to)
                    ? SqlTypeUtil.isIntType(from) && from.getPrecision() < to.getPrecision()
                    : from.getScale() <= to.getScale()
                            && from.getPrecision() - from.getScale() <= to.getPrecision() - to.getScale();
        }
        return from.getSqlTypeName() == SqlTypeName.VARCHAR
                && to.getSqlTypeName() == SqlTypeName.VARCHAR
                && SqlTypeUtil.comparePrecision(from.getPrecision(), to.getPrecision()) <= 0;
    }

    private static boolean isTotal(RexCall call) {
        List<RexNode> operands = call.operands;
        return switch (call.getKind()) {
            case AND, OR, NOT, CASE, COALESCE, NULLIF, ROW, SEARCH, SAFE_CAST, EXTRACT, TRIM, CHAR_LENGTH -> true;
            case IS_NULL, IS_NOT_NULL, IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE -> true;
            case EQUALS, NOT_EQUALS, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> true;
            case LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL -> true;
            case LIKE -> operands.size() == 2;
            case CAST -> isTotalCast(operands.get(0), call.type);
            case PLUS, MINUS, TIMES -> holdsEveryResult(call);
            case DIVIDE, MOD -> isSafeDivision(call);
            default ->
                call.op == UPPER
                        || call.op == LOWER
                        || call.op == CONCAT
                        || call.op == CHAR_LENGTH
                        || call.op == CHARACTER_LENGTH
                        || (call.op == SUBSTRING && (operands.size() == 2 || isLength(operands.get(2))))
                        || call.op.isSafeOperator();
        };
    }

    private static boolean isTotalCast(RexNode operand, RelDataType to) {
        RelDataType from = operand.getType();
        return RexLiteral.isNullLiteral(operand)
                || isLossless(from, to)
                || (SqlTypeUtil.isNumeric(from) && to.getSqlTypeName() == SqlTypeName.DOUBLE)
                || (SqlTypeUtil.isCharacter(from) && SqlTypeUtil.isCharacter(to));
    }

    /** Decimal arithmetic widens its type until that reaches the engine's limit. */
    private static boolean holdsEveryResult(RexCall call) {
        RelDataType left = call.operands.get(0).getType();
        RelDataType right = call.operands.get(1).getType();
        if (!SqlTypeUtil.isDecimal(call.type)
                || !SqlTypeUtil.isExactNumeric(left)
                || !SqlTypeUtil.isExactNumeric(right)) {
            return false;
        }
        int needed = call.isA(SqlKind.TIMES)
                ? wholeDigits(left) + wholeDigits(right)
                : Math.max(wholeDigits(left), wholeDigits(right)) + 1;
        return needed <= wholeDigits(call.type);
    }

    /** Dividing an exact number by a constant of 1 or more makes it neither larger nor too small for a float. */
    private static boolean isSafeDivision(RexCall call) {
        RexNode dividend = call.operands.get(0);
        RelDataType from = dividend.isA(SqlKind.CAST) && SqlTypeUtil.isApproximateNumeric(dividend.getType())
                ? ((RexCall) dividend).operands.get(0).getType()
                : dividend.getType();
        return SqlTypeUtil.isExactNumeric(from)
                && (call.type.getSqlTypeName() == SqlTypeName.DOUBLE || isLossless(from, call.type))
                && call.operands.get(1) instanceof RexLiteral literal
                && literal.getValue() instanceof Number divisor
                && divisor.doubleValue() >= 1
                && divisor.doubleValue() <= Long.MAX_VALUE;
    }

    private static int wholeDigits(RelDataType exact) {
        return exact.getPrecision() - exact.getScale();
    }

    private static boolean isLength(RexNode length) {
        return length instanceof RexLiteral literal
                && literal.getValue() instanceof Number number
                && number.longValue() >= 0;
    }
}
