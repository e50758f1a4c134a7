package dev.reckon.engine.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Gives a string literal in a CASE or COALESCE the type of the dates or times in the other branches, as PostgreSQL does. Calcite would make
 * text of those instead, so that {@code coalesce(day, '2024-01-01')} would not be a date.
 */
final class Branches {
    private Branches() {}

    static void typeLiterals(SqlCall call, Function<SqlNode, RelDataType> typeOf, RelDataTypeFactory types) {
        if (call instanceof SqlCase choice && choice.getElseOperand() != null) {
            List<SqlNode> branches = new ArrayList<>(choice.getThenOperands());
            branches.add(choice.getElseOperand());
            UnaryOperator<SqlNode> typed = typing(branches, typeOf, types);
            for (int i = 0; i < branches.size() - 1; i++) {
                choice.getThenOperands().set(i, typed.apply(branches.get(i)));
            }
            choice.setOperand(choice.operandCount() - 1, typed.apply(branches.getLast()));
        } else if (call.getKind() == SqlKind.COALESCE) {
            UnaryOperator<SqlNode> typed = typing(call.getOperandList(), typeOf, types);
            for (int i = 0; i < call.operandCount(); i++) {
                call.setOperand(i, typed.apply(call.operand(i)));
            }
        }
    }

    private static UnaryOperator<SqlNode> typing(
            List<SqlNode> branches, Function<SqlNode, RelDataType> typeOf, RelDataTypeFactory types) {
        if (branches.stream().noneMatch(SqlCharStringLiteral.class::isInstance)) {
            return UnaryOperator.identity();
        }
        List<RelDataType> others = branches.stream()
                .filter(branch -> !(branch instanceof SqlCharStringLiteral) && !SqlUtil.isNullLiteral(branch, false))
                .map(typeOf)
                .toList();
        // Not for numbers: coalesce(n, 'none') is an error in PostgreSQL, but has an obvious meaning.
        RelDataType type = !others.isEmpty() && others.stream().allMatch(SqlTypeUtil::isDatetime)
                ? types.leastRestrictive(others)
                : null;
        return branch -> type != null && branch instanceof SqlCharStringLiteral
                ? SqlStdOperatorTable.CAST.createCall(
                        branch.getParserPosition(),
                        branch,
                        SqlTypeUtil.convertTypeToSpec(type).withNullable(false))
                : branch;
    }
}
