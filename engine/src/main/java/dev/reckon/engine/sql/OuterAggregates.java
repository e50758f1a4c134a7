package dev.reckon.engine.sql;

import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SelectScope;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an aggregate in a subquery that reads only outer columns. By the standard it aggregates the outer query's
 * rows, but Calcite would take the subquery's.
 */
final class OuterAggregates {
    private OuterAggregates() {}

    static void refuse(SqlSelect subquery, SelectScope scope) {
        search(subquery.getSelectList(), scope);
        search(subquery.getHaving(), scope);
        search(subquery.getOrderList(), scope);
    }

    private static void search(@Nullable SqlNode node, SelectScope scope) {
        if (node instanceof SqlCall call && isAggregate(call)) {
            if (SelectShorthands.has(call, part -> OuterColumn.isOne(part, scope))
                    && !SelectShorthands.has(call, part -> mayBeInner(part, scope))) {
                throw SqlErrors.at(
                        call,
                        "This aggregate reads only columns of an outer query, and so is one of that query's."
                                + " Compute it there, in a subquery in FROM");
            }
        } else if (node == null || node.getKind() != SqlKind.OVER) {
            SelectShorthands.parts(node).forEach(part -> search(part, scope));
        }
    }

    private static boolean isAggregate(SqlCall call) {
        return call.getOperator().isAggregator() || call.isA(Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP));
    }

    private static boolean mayBeInner(SqlNode part, SelectScope scope) {
        return part.isA(SqlKind.QUERY)
                || (part instanceof SqlIdentifier name && !name.isStar() && !OuterColumn.isOne(part, scope));
    }
}
