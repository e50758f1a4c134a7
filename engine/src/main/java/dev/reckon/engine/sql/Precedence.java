package dev.reckon.engine.sql;

import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;

/**
 * Makes arithmetic bind more tightly than {@code ||} and {@code &}, as in PostgreSQL and DuckDB. Calcite's parser reads
 * {@code 'Q' || n + 1} as {@code ('Q' || n) + 1}.
 */
final class Precedence extends SqlShuttle {
    private static final List<SqlOperator> LOOSE =
            List.of(SqlStdOperatorTable.CONCAT, SqlStdOperatorTable.BITAND_OPERATOR);

    private Precedence() {}

    /** Takes a tree straight from the parser, as only its positions tell where the parentheses were. */
    static SqlNode mend(SqlNode parsed, String sql) {
        return LOOSE.stream().anyMatch(operator -> sql.contains(operator.getName()))
                ? Objects.requireNonNull(parsed.accept(new Precedence()))
                : parsed;
    }

    @Override
    public SqlNode visit(SqlCall written) {
        SqlCall call = (SqlCall) Objects.requireNonNull(super.visit(written));
        return call.isA(SqlKind.BINARY_ARITHMETIC)
                        && call.getOperator() instanceof SqlBinaryOperator
                        && call.getOperandList().stream().anyMatch(Precedence::isBare)
                ? arithmetic(call.getOperator(), call.operand(0), call.operand(1), call.getParserPosition())
                : call;
    }

    private static SqlNode arithmetic(SqlOperator operator, SqlNode left, SqlNode right, SqlParserPos at) {
        if (isBare(left) && left instanceof SqlCall loose) {
            return loose.getOperator().createCall(at, loose.operand(0), within(operator, loose.operand(1), right));
        }
        if (isBare(right) && right instanceof SqlCall loose) {
            return loose.getOperator().createCall(at, within(operator, left, loose.operand(0)), loose.operand(1));
        }
        return operator.createCall(at, left, right);
    }

    private static SqlNode within(SqlOperator operator, SqlNode left, SqlNode right) {
        return arithmetic(operator, left, right, SqlParserPos.sum(List.of(left, right)));
    }

    /** A call in parentheses starts before its first operand. */
    private static boolean isBare(SqlNode operand) {
        return operand instanceof SqlCall call
                && LOOSE.contains(call.getOperator())
                && call.getParserPosition().startsAt(call.operand(0).getParserPosition());
    }
}
