package dev.reckon.engine.sql;

import static dev.reckon.engine.sql.SelectShorthands.withoutDirection;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Qualifies the columns of a late clause wherever it may read them, before Calcite can take them for aliases. In {@code
 * SELECT n + 1 AS n FROM t GROUP BY n + 1 HAVING n + 1 > 3} it would add 1 twice.
 */
final class ColumnsOverAliases extends ColumnShuttle {
    private static final Set<SqlKind> GROUPS = Set.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS, SqlKind.ROW);

    private final SqlSelect select;
    private final SqlValidator validator;

    /** What is left of the columns after grouping, besides aggregates; null where all are. */
    private final @Nullable List<SqlNode> readable;

    private ColumnsOverAliases(SqlSelect select, SqlValidator validator, @Nullable List<SqlNode> readable) {
        this.select = select;
        this.validator = validator;
        this.readable = readable;
    }

    /** For HAVING and QUALIFY. */
    static SqlNode inCondition(SqlNode condition, SqlSelect select, Validator validator) {
        return new ColumnsOverAliases(select, validator, groupKeys(select, validator)).rewrite(condition);
    }

    /** Only a name that stands alone as a sort key is an alias first. */
    static SqlNode inSortKey(SqlNode key, SqlSelect select, Validator validator) {
        return withoutDirection(key) instanceof SqlCall
                ? new ColumnsOverAliases(select, validator, sortable(select, validator)).rewrite(key)
                : key;
    }

    private static @Nullable List<SqlNode> sortable(SqlSelect select, Validator validator) {
        if (!select.isDistinct()) {
            return groupKeys(select, validator);
        }
        List<SqlNode> items = new ArrayList<>();
        Objects.requireNonNull(validator.getRawSelectScope(select).getExpandedSelectList())
                .forEach(item -> items.add(SqlUtil.stripAs(item)));
        return items;
    }

    private static @Nullable List<SqlNode> groupKeys(SqlSelect select, Validator validator) {
        List<SqlNode> written = Objects.requireNonNullElse(select.getGroup(), List.of());
        return validator.isAggregate(select)
                ? written.stream().flatMap(ColumnsOverAliases::keysIn).toList()
                : null;
    }

    private static Stream<SqlNode> keysIn(SqlNode group) {
        return group.isA(GROUPS)
                ? ((SqlCall) group).getOperandList().stream().flatMap(ColumnsOverAliases::keysIn)
                : Stream.of(group);
    }

    private SqlNode rewrite(SqlNode node) {
        return Objects.requireNonNull(node.accept(this));
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        return call.getOperator().isAggregator() || isListed(call) ? qualified(call) : super.visit(call);
    }

    @Override
    public SqlNode visit(SqlIdentifier name) {
        return name.isSimple() && !name.isStar() && (readable == null || isListed(name)) ? qualified(name) : name;
    }

    private boolean isListed(SqlNode node) {
        if (readable == null || readable.stream().noneMatch(key -> key.getKind() == node.getKind())) {
            return false;
        }
        SqlNode qualified = qualified(node);
        return readable.stream().anyMatch(key -> key.equalsDeep(qualified, Litmus.IGNORE));
    }

    private SqlNode qualified(SqlNode node) {
        try {
            return validator.expand(node, validator.getWhereScope(select));
        } catch (CalciteContextException _) {
            // It names something other than a column, which Calcite will find among the aliases or report.
            return node;
        }
    }
}
