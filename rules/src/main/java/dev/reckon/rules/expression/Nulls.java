package dev.reckon.rules.expression;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.ABS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHARACTER_LENGTH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHAR_LENGTH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LOWER;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MOD;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.PERCENT_REMAINDER;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.ROUND;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUBSTRING;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.UPPER;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;

/**
 * What an expression gives when some of its columns are NULL, as in the rows that an outer join pads. A yes is a proof;
 * a no is not. Pass a bit set as {@code columns::get}.
 */
public final class Nulls {
    /** Functions that every engine makes NULL for a NULL operand, though Calcite does not declare it. */
    private static final Set<SqlOperator> STRICT =
            Set.of(ABS, CHAR_LENGTH, CHARACTER_LENGTH, LOWER, MOD, PERCENT_REMAINDER, ROUND, SUBSTRING, UPPER);

    private Nulls() {}

    /** Whether a condition cannot be TRUE when all of these columns are NULL. */
    public static boolean rejects(RexNode condition, IntPredicate nullColumns) {
        return cannotBe(true, condition, nullColumns);
    }

    /** Whether an expression is NULL when all of these columns are. */
    public static boolean isNull(RexNode expression, IntPredicate nullColumns) {
        if (expression instanceof RexInputRef column) {
            return nullColumns.test(column.getIndex());
        }
        if (!(expression instanceof RexCall call) || call instanceof RexSubQuery) {
            return expression instanceof RexLiteral literal && literal.isNull();
        }
        List<RexNode> operands = call.operands;
        return switch (call.getKind()) {
            case AND, OR, COALESCE -> operands.stream().allMatch(operand -> isNull(operand, nullColumns));
            case NULLIF -> isNull(operands.get(0), nullColumns);
            case SEARCH -> nullAs(call) == RexUnknownAs.UNKNOWN && isNull(operands.get(0), nullColumns);
            case CASE -> isNullCase(call, nullColumns);
            default -> isStrict(call) && operands.stream().anyMatch(operand -> isNull(operand, nullColumns));
        };
    }

    /** Whether a call is NULL as soon as any operand is. */
    public static boolean isStrict(RexCall call) {
        return switch (call.getKind()) {
            // Calcite declares these strict, but PostgreSQL, DuckDB and Spark skip NULL operands.
            case GREATEST, LEAST -> false;
            default -> Strong.policy(call.op) == Strong.Policy.ANY || STRICT.contains(call.op);
        };
    }

    /** The operand of a cast that changes nothing but makes it nullable; any other expression as it is. */
    public static RexNode withoutNullableCast(RexNode expression) {
        if (expression.getKind() != SqlKind.CAST) {
            return expression;
        }
        RexNode operand = ((RexCall) expression).operands.get(0);
        return expression.getType().isNullable()
                        && SqlTypeUtil.equalSansNullability(expression.getType(), operand.getType())
                ? withoutNullableCast(operand)
                : expression;
    }

    private static boolean isNullCase(RexCall call, IntPredicate nullColumns) {
        List<RexNode> operands = call.operands;
        for (int i = 0; i < operands.size(); i++) {
            if (RexUtil.isCasePredicate(call, i)) {
                if (rejects(operands.get(i), nullColumns)) {
                    i++;
                }
            } else if (!isNull(operands.get(i), nullColumns)) {
                return false;
            }
        }
        return true;
    }

    private static boolean cannotBe(boolean value, RexNode condition, IntPredicate nullColumns) {
        if (!(condition instanceof RexCall call)) {
            return (value ? condition.isAlwaysFalse() : condition.isAlwaysTrue()) || isNull(condition, nullColumns);
        }
        List<RexNode> operands = call.operands;
        return switch (call.getKind()) {
            case AND -> value ? anyCannotBe(true, operands, nullColumns) : noneCanBe(false, operands, nullColumns);
            case OR -> value ? noneCanBe(true, operands, nullColumns) : anyCannotBe(false, operands, nullColumns);
            case NOT -> cannotBe(!value, operands.get(0), nullColumns);
            case IS_NOT_NULL -> value && isNull(operands.get(0), nullColumns);
            case IS_NULL -> !value && isNull(operands.get(0), nullColumns);
            case IS_TRUE -> value && cannotBe(true, operands.get(0), nullColumns);
            case IS_NOT_TRUE -> !value && cannotBe(true, operands.get(0), nullColumns);
            case IS_FALSE -> value && cannotBe(false, operands.get(0), nullColumns);
            case IS_NOT_FALSE -> !value && cannotBe(false, operands.get(0), nullColumns);
            case SEARCH ->
                nullAs(call) != (value ? RexUnknownAs.TRUE : RexUnknownAs.FALSE)
                        && isNull(operands.get(0), nullColumns);
            default -> isNull(call, nullColumns) || comparesDefaultAs(!value, call, nullColumns);
        };
    }

    /** Whether {@code COALESCE(x, 0) > 0}, or the like, has a known outcome because {@code x} is NULL. */
    private static boolean comparesDefaultAs(boolean outcome, RexCall call, IntPredicate nullColumns) {
        if (call.operands.size() != 2
                || !(call.operands.get(0) instanceof RexCall coalesce
                        && coalesce.isA(SqlKind.COALESCE)
                        && coalesce.operands.size() == 2)
                || !(exactNumber(coalesce.operands.get(1)) instanceof BigDecimal fallback)
                || !(exactNumber(call.operands.get(1)) instanceof BigDecimal bound)
                || !SqlTypeUtil.isExactNumeric(coalesce.type)
                || !isNull(coalesce.operands.get(0), nullColumns)) {
            return false;
        }
        int order = fallback.compareTo(bound);
        return switch (call.getKind()) {
            case EQUALS -> outcome == (order == 0);
            case NOT_EQUALS -> outcome == (order != 0);
            case LESS_THAN -> outcome == (order < 0);
            case LESS_THAN_OR_EQUAL -> outcome == (order <= 0);
            case GREATER_THAN -> outcome == (order > 0);
            case GREATER_THAN_OR_EQUAL -> outcome == (order >= 0);
            default -> false;
        };
    }

    private static @Nullable Object exactNumber(RexNode node) {
        return node instanceof RexLiteral literal && SqlTypeUtil.isExactNumeric(node.getType())
                ? literal.getValue()
                : null;
    }

    private static boolean anyCannotBe(boolean value, List<RexNode> conditions, IntPredicate nullColumns) {
        return conditions.stream().anyMatch(condition -> cannotBe(value, condition, nullColumns));
    }

    private static boolean noneCanBe(boolean value, List<RexNode> conditions, IntPredicate nullColumns) {
        return conditions.stream().allMatch(condition -> cannotBe(value, condition, nullColumns));
    }

    private static RexUnknownAs nullAs(RexCall search) {
        return ((RexLiteral) search.operands.get(1)).getValue() instanceof Sarg<?> sarg
                ? sarg.nullAs
                : RexUnknownAs.UNKNOWN;
    }
}
