package dev.reckon.engine.sql;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the string literals in a column of set operations in the {@linkplain SpelledTypes type of its other values}.
 * Calcite would make text of them all. One that spells no such value, like the 'Total' below some years, still does.
 */
final class SetLiterals {
    private final SqlValidator validator;
    private final Set<SqlNode> seen = Sets.newIdentityHashSet();

    SetLiterals(SqlValidator validator) {
        this.validator = validator;
    }

    /** Hears of a query before it is validated, and so before Calcite widens its branches in pairs. */
    void cast(@Nullable SqlNode query) {
        if (query == null || !query.isA(SqlKind.SET_QUERY) || seen.contains(query)) {
            return;
        }
        List<SqlNode> branches = new ArrayList<>();
        collect(query, branches);
        if (branches.stream().allMatch(branch -> branch.isA(SqlKind.QUERY))) {
            int width = branches.stream()
                    .mapToInt(branch -> rowType(branch).getFieldCount())
                    .min()
                    .orElseThrow();
            for (int column = 0; column < width; column++) {
                cast(branches, column);
            }
        }
    }

    private void collect(SqlNode query, List<SqlNode> branches) {
        if (query instanceof SqlCall operation && operation.isA(SqlKind.SET_QUERY)) {
            seen.add(operation);
            operation.getOperandList().forEach(operand -> collect(operand, branches));
        } else {
            branches.add(query);
        }
    }

    private void cast(List<SqlNode> branches, int column) {
        List<SqlNode> spelling = new ArrayList<>();
        List<SqlCharStringLiteral> literals = new ArrayList<>();
        List<RelDataType> others = new ArrayList<>();
        for (SqlNode branch : branches) {
            if (branch instanceof SqlSelect select
                    && SqlUtil.stripAs(select.getSelectList().get(column)) instanceof SqlCharStringLiteral text) {
                spelling.add(branch);
                literals.add(text);
            } else {
                others.add(rowType(branch).getFieldList().get(column).getType());
            }
        }
        List<RelDataType> types = SpelledTypes.of(literals, others, validator.getTypeFactory());
        for (int i = 0; i < types.size(); i++) {
            validator.getTypeCoercion().rowTypeCoercion(null, spelling.get(i), column, types.get(i));
        }
    }

    /** Asking validates the branch. */
    private RelDataType rowType(SqlNode branch) {
        return Objects.requireNonNull(validator.getNamespace(branch)).getRowType();
    }
}
