package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Finds the valid uses of window functions that Calcite's checks would refuse. */
final class WindowChecks {
    private WindowChecks() {}

    /** Whether a query has a window function, and each of its sort keys is an alias or a position. */
    static boolean sortsOnlyByItems(List<SqlNode> keys, SqlSelect select) {
        List<String> aliases = select.getSelectList().stream()
                .map(item -> SqlValidatorUtil.alias(item, 0))
                .toList();
        return SelectShorthands.has(select.getSelectList(), WindowChecks::isWindow)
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

    private static boolean isWindow(SqlNode node) {
        return node.getKind() == SqlKind.OVER;
    }
}
