package dev.reckon.engine.sql;

import java.util.List;
import java.util.Objects;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Qualifies the columns in HAVING's aggregates and grouped expressions, before Calcite can take them for aliases. In
 * {@code SELECT n + 1 AS n FROM t GROUP BY n + 1 HAVING n + 1 > 3} it would add 1 twice.
 */
final class HavingColumns extends ColumnShuttle {
    private final SqlSelect select;
    private final List<SqlNode> keys;
    private final SqlValidator validator;

    HavingColumns(SqlSelect select, SqlValidator validator) {
        this.select = select;
        this.keys = Objects.requireNonNullElse(select.getGroup(), List.of());
        this.validator = validator;
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        return call.getOperator().isAggregator() || isKey(call) ? qualified(call) : super.visit(call);
    }

    private boolean isKey(SqlCall call) {
        return keys.stream()
                .anyMatch(key -> key.getKind() == call.getKind() && key.equalsDeep(qualified(call), Litmus.IGNORE));
    }

    private SqlNode qualified(SqlCall call) {
        try {
            return validator.expand(call, validator.getWhereScope(select));
        } catch (CalciteContextException _) {
            // It names something other than a column, which Calcite will find among the aliases or report.
            return call;
        }
    }
}
