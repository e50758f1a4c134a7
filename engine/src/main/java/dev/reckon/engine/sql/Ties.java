package dev.reckon.engine.sql;

import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.jspecify.annotations.Nullable;

/**
 * Rounds halves away from zero where a DOUBLE stands for a decimal. A quotient of decimals and an average are decimals
 * in PostgreSQL, so there {@code round(avg(n))} is 3 for 2.5, though a true float would go to the even 2.
 */
final class Ties {
    private static final Set<SqlKind> ARITHMETIC =
            Set.of(SqlKind.PLUS, SqlKind.MINUS, SqlKind.TIMES, SqlKind.DIVIDE, SqlKind.MINUS_PREFIX, SqlKind.COALESCE);
    private static final Set<String> OF_FIRST_OPERAND =
            Set.of("OVER", "FILTER", "AVG", "SUM", "MIN", "MAX", "ABS", "LAG", "LEAD", "ROUND");

    private final SqlValidator validator;
    private final IdentityHashMap<SqlNode, Boolean> traced = new IdentityHashMap<>();

    Ties(SqlValidator validator) {
        this.validator = validator;
    }

    /** A ROUND or a cast to an integer of such a DOUBLE, or null for any other call. */
    @Nullable
    RexNode convert(SqlCall call, SqlValidatorScope scope, SqlRexContext context) {
        boolean rounds = call.getKind() == SqlKind.CAST
                ? SqlTypeUtil.isIntType(validator.deriveType(scope, call))
                : call.getOperator().getName().equals("ROUND") && call.operandCount() == 1;
        if (!rounds || !isDouble(call.operand(0), scope) || !isDecimal(call.operand(0), scope)) {
            return null;
        }
        RexBuilder rex = context.getRexBuilder();
        // With a number of places, every engine rounds away from zero.
        RexNode whole = rex.makeCall(
                SqlStdOperatorTable.ROUND,
                context.convertExpression(call.operand(0)),
                rex.makeExactLiteral(BigDecimal.ZERO));
        return rex.ensureType(validator.deriveType(scope, call), whole, true);
    }

    private boolean isDouble(SqlNode value, SqlValidatorScope scope) {
        return !SqlUtil.isNullLiteral(value, false)
                && validator.deriveType(scope, value).getSqlTypeName() == SqlTypeName.DOUBLE;
    }

    private boolean isDecimal(SqlNode value, SqlValidatorScope scope) {
        Boolean known = traced.get(value);
        if (known == null) {
            known = isDouble(value, scope)
                    ? comesFromDecimals(value, scope)
                    : SqlUtil.isNullLiteral(value, false)
                            || SqlTypeUtil.isExactNumeric(validator.deriveType(scope, value));
            traced.put(value, known);
        }
        return known;
    }

    private boolean comesFromDecimals(SqlNode value, SqlValidatorScope scope) {
        return switch (value) {
            case SqlIdentifier name -> isDecimalColumn(scope.fullyQualify(name));
            case SqlCase choice ->
                Stream.concat(choice.getThenOperands().stream(), Stream.ofNullable(choice.getElseOperand()))
                        .allMatch(branch -> isDecimal(branch, scope));
            case SqlCall call
            when call.isA(ARITHMETIC) -> call.getOperandList().stream().allMatch(operand -> isDecimal(operand, scope));
            case SqlCall call when call.getKind() == SqlKind.EXTRACT -> true;
            // A cast whose type has no place in the text is one that Calcite added.
            case SqlCall call
            when call.getKind() == SqlKind.CAST ->
                call.operand(1).getParserPosition().equals(SqlParserPos.ZERO) && isDecimal(call.operand(0), scope);
            case SqlCall call ->
                OF_FIRST_OPERAND.contains(call.getOperator().getName()) && isDecimal(call.operand(0), scope);
            default -> false;
        };
    }

    private boolean isDecimalColumn(SqlQualified column) {
        SqlValidatorNamespace table = column.namespace;
        int place = table == null ? -1 : table.getRowType().getFieldNames().indexOf(column.identifier.names.getLast());
        return table != null && place >= 0 && isDecimalColumn(table.resolve().getNode(), place);
    }

    private boolean isDecimalColumn(@Nullable SqlNode query, int place) {
        return switch (query) {
            case SqlSelect select ->
                isDecimal(SqlUtil.stripAs(select.getSelectList().get(place)), validator.getSelectScope(select));
            case SqlWithItem named -> !named.recursive.booleanValue() && isDecimalColumn(named.query, place);
            case SqlWith with -> isDecimalColumn(with.body, place);
            case SqlCall alias when alias.getKind() == SqlKind.AS -> isDecimalColumn(alias.operand(0), place);
            case SqlCall both
            when both.isA(SqlKind.SET_QUERY) ->
                both.getOperandList().stream().allMatch(branch -> isDecimalColumn(branch, place));
            case null, default -> false;
        };
    }
}
