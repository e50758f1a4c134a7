package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import dev.reckon.optimizer.sketch.SketchAggregate;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.validate.SqlValidator;

/** Names the columns of a result. One with no alias is named after its function, as in PostgreSQL, or its place. */
final class ResultNames {
    private final List<String> written;

    /** Takes the names from a query as it was parsed, before its functions are respelled. */
    ResultNames(SqlNode parsed) {
        written = selectList(parsed).stream()
                .filter(item -> !SelectShorthands.isDistinctOn(item))
                .map(item -> nameOf(item, ""))
                .toList();
    }

    List<String> of(SqlNode query, SqlValidator validator) {
        List<String> names =
                new ArrayList<>(validator.getValidatedNodeType(query).getFieldNames());
        List<SqlNode> items = selectList(query);
        for (int i = 0; i < names.size(); i++) {
            if (SqlUtil.isGeneratedAlias(names.get(i))) {
                String fallback = "column" + (i + 1);
                String name = written.size() == names.size()
                        ? written.get(i)
                        : items.size() == names.size() ? nameOf(items.get(i), "") : "";
                names.set(i, name.isEmpty() ? fallback : name);
            }
        }
        return List.copyOf(names);
    }

    private static List<SqlNode> selectList(SqlNode query) {
        return switch (query) {
            case SqlSelect select -> select.getSelectList();
            case SqlOrderBy sorted -> selectList(sorted.query);
            case SqlWith with -> selectList(with.body);
            case SqlCall call when call.isA(SqlKind.SET_QUERY) -> selectList(call.operand(0));
            default -> List.of();
        };
    }

    private static String nameOf(SqlNode item, String fallback) {
        if (item instanceof SqlIdentifier column && !SqlUtil.isGeneratedAlias(column.names.getLast())) {
            return column.names.getLast();
        }
        if (!(item instanceof SqlCall call)) {
            return fallback;
        }
        return switch (call.getKind()) {
            case AS, CAST, ITEM, OVER, FILTER, WITHIN_GROUP, IGNORE_NULLS, RESPECT_NULLS ->
                nameOf(call.operand(0), fallback);
            default ->
                switch (call.getOperator()) {
                    case SketchAggregate sketch -> Names.key(sketch.nameWithoutSize());
                    case SqlFunction function -> Names.key(function.getName());
                    default -> fallback;
                };
        };
    }
}
