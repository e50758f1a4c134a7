package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * Turns a very long chain of inner joins into a balanced tree of the same tables in the same order, with the conditions
 * in WHERE. Calcite makes a row type for each join, so a chain costs the square of its length in time and memory.
 */
final class LongJoins {
    private static final int LONG_CHAIN = 64;

    private LongJoins() {}

    static void balance(SqlSelect select) {
        List<SqlJoin> chain = new ArrayList<>();
        SqlNode first = select.getFrom();
        while (first instanceof SqlJoin join) {
            chain.add(join);
            first = join.getLeft();
        }
        boolean balanced = first != null && chain.size() >= LONG_CHAIN && balance(select, first, chain.reversed());
        if (!balanced && chain.size() > Limits.JOINS) {
            throw Limits.exceeded(Limits.JOINS, "joins in one FROM clause");
        }
    }

    private static boolean balance(SqlSelect select, SqlNode first, List<SqlJoin> chain) {
        if (!isTable(first) || select.hasHints()) {
            return false;
        }
        List<SqlNode> tables = new ArrayList<>(List.of(first));
        List<SqlNode> conditions = new ArrayList<>();
        Set<String> visible = new HashSet<>(Set.of(alias(first)));
        for (SqlJoin join : chain) {
            if (!isPlainInner(join) || !isTable(join.getRight())) {
                return false;
            }
            tables.add(join.getRight());
            visible.add(alias(join.getRight()));
            if (join.getCondition() != null) {
                if (!namesOnly(visible, join.getCondition())) {
                    return false;
                }
                conditions.add(join.getCondition());
            }
        }
        if (select.getWhere() != null) {
            conditions.add(select.getWhere());
        }
        select.setFrom(Respellings.tree(tables, LongJoins::product));
        select.setWhere(conditions.stream()
                .reduce((left, right) -> SqlStdOperatorTable.AND.createCall(left.getParserPosition(), left, right))
                .orElse(null));
        return true;
    }

    private static boolean isPlainInner(SqlJoin join) {
        JoinType type = join.getJoinType();
        return !join.isNatural()
                && (type == JoinType.INNER
                        ? join.getConditionType() == JoinConditionType.ON
                        : (type == JoinType.COMMA || type == JoinType.CROSS) && join.getCondition() == null);
    }

    private static boolean isTable(SqlNode item) {
        return SqlUtil.stripAs(item).getKind() == SqlKind.IDENTIFIER;
    }

    private static String alias(SqlNode table) {
        return Names.key(SqlValidatorUtil.alias(table, 0));
    }

    /** Whether each column of a condition is qualified by one of these tables, and so means the same in WHERE. */
    private static boolean namesOnly(Set<String> tables, SqlNode condition) {
        return switch (condition) {
            case SqlIdentifier column -> !column.isSimple() && tables.contains(Names.key(column.names.getFirst()));
            case SqlBasicCall call -> call.getOperandList().stream().allMatch(operand -> namesOnly(tables, operand));
            case SqlNodeList list -> list.stream().allMatch(item -> namesOnly(tables, item));
            case SqlLiteral _ -> true;
            case null, default -> false;
        };
    }

    private static SqlNode product(SqlNode left, SqlNode right) {
        SqlParserPos at = left.getParserPosition();
        return new SqlJoin(
                at,
                left,
                SqlLiteral.createBoolean(false, at),
                JoinType.CROSS.symbol(at),
                right,
                JoinConditionType.NONE.symbol(at),
                null);
    }
}
