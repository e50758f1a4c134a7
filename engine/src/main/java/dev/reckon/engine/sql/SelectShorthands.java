package dev.reckon.engine.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Spells out {@code DISTINCT ON}, {@code GROUP BY ALL} and {@code ORDER BY ALL}, which the parser left as markers. */
final class SelectShorthands {
    static final String DISTINCT_ON = "$distinct on";
    static final String ALL = "$all";

    private static final Set<SqlKind> DIRECTIONS = Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

    private static final int KEYWORDS = 0;

    private SelectShorthands() {}

    /** Keeps the first row of each key with QUALIFY, in a query as it was parsed. */
    static void distinctOn(SqlNode query, List<SqlNode> order) {
        switch (query) {
            case SqlOrderBy sorted -> distinctOn(sorted.query, sorted.orderList);
            case SqlWith with -> distinctOn(with.body, order);
            case SqlSelect select
            when select.getSelectList().getFirst() instanceof SqlCall keys && isDistinctOn(keys) -> {
                SqlParserPos at = keys.getParserPosition();
                if (select.getQualify() != null) {
                    throw SqlErrors.at(keys, "DISTINCT ON cannot stand with QUALIFY");
                }
                select.getSelectList().removeFirst();
                select.setOperand(KEYWORDS, new SqlNodeList(at));
                SqlNodeList sorted = new SqlNodeList(order, at);
                orderByAll(sorted, select.getSelectList().size());
                SqlWindow window = SqlWindow.create(
                        null,
                        null,
                        resolve(keys.getOperandList(), select),
                        resolve(sorted, select),
                        SqlLiteral.createBoolean(false, at),
                        null,
                        null,
                        null,
                        at);
                SqlCall number =
                        SqlStdOperatorTable.OVER.createCall(at, SqlStdOperatorTable.ROW_NUMBER.createCall(at), window);
                select.setQualify(
                        SqlStdOperatorTable.EQUALS.createCall(at, number, SqlLiteral.createExactNumeric("1", at)));
            }
            default -> {}
        }
    }

    static boolean isDistinctOn(SqlNode item) {
        return item instanceof SqlCall call && call.getOperator().getName().equals(DISTINCT_ON);
    }

    /** Groups by the items that read a column and have no aggregate or window function. */
    static void groupByAll(SqlSelect select, SqlValidator validator) {
        SqlNodeList keys = select.getGroup();
        if (keys == null || keys.isEmpty() || !isAll(keys.getFirst())) {
            return;
        }
        SqlParserPos at = keys.removeFirst().getParserPosition();
        // To the parser, CURRENT_DATE is a name too.
        Predicate<SqlNode> isColumn =
                node -> node instanceof SqlIdentifier name && validator.makeNullaryCall(name) == null;
        List<SqlNode> items = select.getSelectList();
        for (int i = 0; i < items.size(); i++) {
            SqlNode item = SqlUtil.stripAs(items.get(i));
            if (isStar(item)) {
                throw SqlErrors.at(item, "GROUP BY ALL needs the columns by name, not *");
            }
            if (has(item, isColumn) && !has(item, SelectShorthands::aggregates)) {
                keys.add(position(i, at));
            }
        }
        if (keys.isEmpty()) {
            select.setGroupBy(null);
        }
    }

    /** Sorts by each of so many columns. The list changes in place, as a scope holds it already. */
    static void orderByAll(SqlNodeList keys, int columns) {
        if (keys.size() == 1 && has(keys.getFirst(), SelectShorthands::isAll)) {
            SqlNode written = keys.removeFirst();
            for (int i = 0; i < columns; i++) {
                SqlNode column = position(i, written.getParserPosition());
                keys.add(withKey(written, _ -> column));
            }
        }
    }

    /** Copies of keys in which a position or an alias is the item that it stands for. */
    private static SqlNodeList resolve(List<SqlNode> keys, SqlSelect select) {
        return new SqlNodeList(
                keys.stream()
                        .map(key -> withKey(key, bare -> Copies.of(item(bare, select.getSelectList()))))
                        .toList(),
                select.getParserPosition());
    }

    private static SqlNode item(SqlNode key, List<SqlNode> items) {
        for (SqlNode item : items) {
            if (key instanceof SqlIdentifier name
                    && name.isSimple()
                    && item.getKind() == SqlKind.AS
                    && name.getSimple().equalsIgnoreCase(SqlValidatorUtil.alias(item))) {
                return SqlUtil.stripAs(item);
            }
        }
        if (!(key instanceof SqlNumericLiteral position)) {
            return key;
        }
        int count = position.intValue(true);
        if (count < 1
                || count > items.size()
                || items.subList(0, count).stream().anyMatch(SelectShorthands::isStar)) {
            throw SqlErrors.at(key, "With DISTINCT ON, a position must be that of an item before any *");
        }
        return SqlUtil.stripAs(items.get(count - 1));
    }

    static SqlNode withoutDirection(SqlNode key) {
        return key.isA(DIRECTIONS) ? withoutDirection(((SqlCall) key).operand(0)) : key;
    }

    /** A sort key with the same direction and another expression. */
    static SqlNode withKey(SqlNode key, UnaryOperator<SqlNode> change) {
        return key instanceof SqlCall call && call.isA(DIRECTIONS)
                ? call.getOperator().createCall(call.getParserPosition(), withKey(call.operand(0), change))
                : change.apply(key);
    }

    static boolean has(@Nullable SqlNode node, Predicate<SqlNode> test) {
        return node != null && (test.test(node) || parts(node).stream().anyMatch(part -> has(part, test)));
    }

    /** The operands of a call or the items of a list. A subquery has none. */
    static List<SqlNode> parts(@Nullable SqlNode node) {
        return switch (node) {
            case SqlCall call when !call.isA(SqlKind.QUERY) -> call.getOperandList();
            case SqlNodeList list -> list;
            case null, default -> List.of();
        };
    }

    private static boolean aggregates(SqlNode node) {
        if (!(node instanceof SqlCall call)) {
            return false;
        }
        List<SqlOperator> meanings = new ArrayList<>(List.of(call.getOperator()));
        if (call.getOperator() instanceof SqlUnresolvedFunction function) {
            Dialect.FUNCTIONS.lookupOperatorOverloads(
                    function.getNameAsId(),
                    null,
                    SqlSyntax.FUNCTION,
                    meanings,
                    SqlNameMatchers.withCaseSensitive(false));
        }
        return meanings.stream().anyMatch(SqlOperator::isAggregator);
    }

    private static boolean isAll(SqlNode node) {
        return node instanceof SqlIdentifier name && name.names.equals(List.of(ALL));
    }

    static boolean isStar(SqlNode item) {
        return (item instanceof SqlIdentifier name && name.isStar())
                || item instanceof SqlStarExclude
                || item instanceof SqlStarReplace;
    }

    static SqlNode position(int index, SqlParserPos at) {
        return SqlLiteral.createExactNumeric(String.valueOf(index + 1), at);
    }
}
