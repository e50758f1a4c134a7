package dev.reckon.engine.sql;

import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a string literal on one side of a set operation in the {@linkplain SpelledTypes type of the other side}. Calcite
 * would make text of both. One that spells no such value, like the 'Total' below some years, still does that.
 */
final class SetLiterals {
    private final SqlValidator validator;
    private final IdentityHashMap<SqlNode, SqlNode> leftByRight = new IdentityHashMap<>();

    SetLiterals(SqlValidator validator) {
        this.validator = validator;
    }

    /** Hears of a query before it is validated. */
    void enter(@Nullable SqlNode query) {
        if (query instanceof SqlCall operation && operation.isA(SqlKind.SET_QUERY)) {
            leftByRight.put(operation.operand(1), operation.operand(0));
        }
    }

    /** Once a right side is validated, both sides have types, and Calcite has yet to widen them. */
    void leave(@Nullable SqlNode query) {
        SqlNode left = leftByRight.remove(query);
        if (query != null && left != null) {
            castLiterals(left, query);
            castLiterals(query, left);
        }
    }

    private void castLiterals(SqlNode side, SqlNode other) {
        if (!(side instanceof SqlSelect select)) {
            return;
        }
        List<RelDataTypeField> beside = validator.getValidatedNodeType(other).getFieldList();
        for (int i = 0; i < Math.min(beside.size(), select.getSelectList().size()); i++) {
            if (SqlUtil.stripAs(select.getSelectList().get(i)) instanceof SqlCharStringLiteral text) {
                int column = i;
                SpelledTypes.of(text, beside.get(column).getType(), validator.getTypeFactory())
                        .ifPresent(type -> validator.getTypeCoercion().rowTypeCoercion(null, select, column, type));
            }
        }
    }
}
