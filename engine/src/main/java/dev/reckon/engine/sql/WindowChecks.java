package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;

/** Finds the valid uses of window functions and percentiles that Calcite's checks would refuse. */
final class WindowChecks {
    private WindowChecks() {}

    /** Under DISTINCT, gives a sort key that repeats such an item the item's position, which {@link #sortsOnlyByItems} knows. */
    static void sortByPositions(SqlSelect select) {
        SqlNodeList keys = select.getOrderList();
        for (int i = 0; keys != null && select.isDistinct() && i < keys.size(); i++) {
            keys.set(i, SelectShorthands.withKey(keys.get(i), key -> asPosition(key, select.getSelectList())));
        }
    }

    private static SqlNode asPosition(SqlNode key, List<SqlNode> items) {
        for (int i = 0; i < items.size() && !SelectShorthands.isStar(items.get(i)); i++) {
            if (SqlUtil.stripAs(items.get(i)).equalsDeep(key, Litmus.IGNORE)
                    && SelectShorthands.has(key, WindowChecks::hasOwnOrder)) {
                return SelectShorthands.position(i, key.getParserPosition());
            }
        }
        return key;
    }

    /** Whether a query has such a function, and each of its sort keys is an alias or a position. */
    static boolean sortsOnlyByItems(List<SqlNode> keys, SqlSelect select) {
        List<String> aliases = select.getSelectList().stream()
                .map(item -> SqlValidatorUtil.alias(item, 0))
                .toList();
        return SelectShorthands.has(select.getSelectList(), WindowChecks::hasOwnOrder)
                && keys.stream()
                        .map(SelectShorthands::withoutDirection)
                        .allMatch(key -> key instanceof SqlNumericLiteral
                                || (key instanceof SqlIdentifier name
                                        && name.isSimple()
                                        && Names.find(name.getSimple(), aliases).isPresent()));
    }

    /** Whether a condition has window functions, but none of its own. */
    static boolean areOnlyInSubqueries(SqlNode condition) {
        return SqlUtil.containsCall(condition, WindowChecks::isWindow)
                && !SelectShorthands.has(condition, WindowChecks::isWindow);
    }

    private static boolean hasOwnOrder(SqlNode node) {
        return isWindow(node) || node.getKind() == SqlKind.WITHIN_GROUP;
    }

    private static boolean isWindow(SqlNode node) {
        return node.getKind() == SqlKind.OVER;
    }
}
