package dev.reckon.engine.sql;

import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPrefixOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.util.SqlVisitor;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Hides a column of an outer query from Calcite's check that all columns are grouped. In {@code (SELECT sum(b.x) /
 * a.total FROM b)}, {@code a.total} is a constant. It is written as a plus sign, which changes nothing.
 */
final class OuterColumn extends SqlPrefixOperator {
    private static final OuterColumn OPERATOR = new OuterColumn();

    private OuterColumn() {
        super("+", SqlKind.PLUS_PREFIX, 80, null, null, null);
    }

    /** Hides those in a grouping query's select list and HAVING, unless it groups by some, which must then match. */
    static void hideAll(SqlSelect select, SelectScope scope) {
        Hider hider = new Hider(scope);
        SqlNodeList keys = select.getGroup();
        if (keys != null && keys.stream().anyMatch(key -> key.accept(hider) != key)) {
            return;
        }
        SqlNodeList items = select.getSelectList();
        for (int i = 0; i < items.size(); i++) {
            SqlNode item = items.get(i);
            SqlNode hidden = Objects.requireNonNull(item.accept(hider));
            items.set(
                    i,
                    hidden != item && item instanceof SqlIdentifier name
                            ? SqlValidatorUtil.addAlias(hidden, name.names.getLast())
                            : hidden);
        }
        SqlNode having = select.getHaving();
        select.setHaving(having == null ? null : having.accept(hider));
    }

    /** Whether a node names a column of a query around this scope's. */
    static boolean isOne(SqlNode node, SelectScope scope) {
        try {
            SqlValidatorNamespace table =
                    node instanceof SqlIdentifier name ? scope.fullyQualify(name).namespace : null;
            return table != null && !scope.getChildren().contains(table);
        } catch (CalciteContextException _) {
            // Not a column: Calcite will find it among the aliases and functions, or report it.
            return false;
        }
    }

    @Override
    public <R> void acceptCall(
            SqlVisitor<R> visitor, SqlCall call, boolean onlyExpressions, SqlBasicVisitor.ArgHandler<R> handler) {}

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return validator.deriveType(scope, call.operand(0));
    }

    @Override
    public void validateCall(
            SqlCall call, SqlValidator validator, SqlValidatorScope scope, SqlValidatorScope operandScope) {}

    private static final class Hider extends ColumnShuttle {
        private final SelectScope scope;

        Hider(SelectScope scope) {
            this.scope = scope;
        }

        @Override
        public @Nullable SqlNode visit(SqlCall call) {
            return call.getOperator().isAggregator() ? call : super.visit(call);
        }

        @Override
        public SqlNode visit(SqlIdentifier name) {
            return isOne(name, scope)
                    ? OPERATOR.createCall(name.getParserPosition(), scope.fullyQualify(name).identifier)
                    : name;
        }
    }
}
