package dev.reckon.engine.sql;

import static org.apache.calcite.util.Static.RESOURCE;

import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.sql.JoinedColumns.Column;
import dev.reckon.engine.sql.JoinedColumns.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.SqlStarReplace;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Spells USING and NATURAL joins with ON. Calcite finds a merged column ambiguous in WHERE, and in {@code a FULL JOIN b
 * USING (k) JOIN c USING (k)} compares {@code c.k} with {@code a.k} alone.
 */
final class UsingJoins {
    private static final int NATURAL = 1;
    private static final int CONDITION_TYPE = 4;
    private static final int CONDITION = 5;

    private final SqlValidator validator;
    private final IdentityHashMap<SqlNode, JoinedColumns> bySelect = new IdentityHashMap<>();

    UsingJoins(SqlValidator validator) {
        this.validator = validator;
    }

    void respell(SqlSelect select) {
        SqlNode from = select.getFrom();
        if (from != null && mergesAnywhere(from)) {
            JoinedColumns own = respellFrom(from);
            select.setSelectList(withoutStars(select.getSelectList(), own));
            resolve(select, own);
            bySelect.put(select, own.filter(Column::merged));
        }
        if (!bySelect.isEmpty()) {
            JoinedColumns outer = mergedOutside(select);
            if (!outer.all().isEmpty()) {
                resolve(select, outer);
                resolveConditions(from, outer);
            }
        }
    }

    /** The merged columns of the queries around a subquery, but for those whose names a nearer table has. */
    private JoinedColumns mergedOutside(SqlSelect select) {
        JoinedColumns visible = new JoinedColumns(List.of());
        Set<String> hidden = new HashSet<>();
        for (SqlValidatorScope scope = validator.getWhereScope(select);
                scope instanceof DelegatingScope inner;
                scope = inner.getParent()) {
            if (scope instanceof ListScope tables) {
                if (scope instanceof SelectScope
                        && scope.getNode() != select
                        && bySelect.containsKey(scope.getNode())) {
                    visible = visible.plus(
                            bySelect.get(scope.getNode()).filter(column -> !hidden.contains(Names.key(column.name()))));
                }
                if (isWithinAny(inner.getParent())) {
                    tables.getChildren()
                            .forEach(table ->
                                    table.getRowType().getFieldNames().forEach(name -> hidden.add(Names.key(name))));
                }
            }
        }
        return visible;
    }

    private boolean isWithinAny(SqlValidatorScope scope) {
        return scope instanceof DelegatingScope inner
                && ((scope instanceof SelectScope && bySelect.containsKey(scope.getNode()))
                        || isWithinAny(inner.getParent()));
    }

    private static void resolveConditions(@Nullable SqlNode from, JoinedColumns columns) {
        if (from instanceof SqlJoin join) {
            join.setOperand(CONDITION, columns.resolve(join.getCondition()));
            resolveConditions(join.getLeft(), columns);
            resolveConditions(join.getRight(), columns);
        }
    }

    private static void resolve(SqlSelect select, JoinedColumns columns) {
        select.getSelectList().replaceAll(item -> {
            SqlNode value = Objects.requireNonNull(columns.resolve(item));
            return value != item && item instanceof SqlIdentifier name ? as(value, name.getSimple()) : value;
        });
        select.setWhere(columns.resolve(select.getWhere()));
        select.setHaving(columns.resolve(select.getHaving()));
        resolveAll(select.getGroup(), columns);
        resolveAll(select.getWindowList(), columns);

        List<String> results = select.getSelectList().stream()
                .map(item -> SqlValidatorUtil.alias(item, 0))
                .toList();
        JoinedColumns unhidden = columns.filter(column -> results.stream().noneMatch(column.name()::equalsIgnoreCase));
        select.setQualify(unhidden.resolve(select.getQualify()));
        resolveAll(select.getOrderList(), unhidden);
    }

    private static boolean mergesAnywhere(SqlNode from) {
        return from instanceof SqlJoin join
                && (merges(join) || mergesAnywhere(join.getLeft()) || mergesAnywhere(join.getRight()));
    }

    /** NATURAL together with a condition is left for Calcite to refuse. */
    private static boolean merges(SqlJoin join) {
        return join.getConditionType() == (join.isNatural() ? JoinConditionType.NONE : JoinConditionType.USING);
    }

    private JoinedColumns respellFrom(SqlNode from) {
        if (!(from instanceof SqlJoin join)) {
            String table = Objects.requireNonNull(SqlValidatorUtil.alias(from), "USING beside a table with no alias");
            return new JoinedColumns(
                    Objects.requireNonNull(validator.getNamespace(from)).getRowType().getFieldList().stream()
                            .map(field -> new Column(
                                    field.getName(),
                                    List.of(new Source(table, field.getName(), field.getType())),
                                    false))
                            .toList());
        }
        JoinedColumns left = respellFrom(join.getLeft());
        JoinedColumns right = respellFrom(join.getRight());
        if (merges(join)) {
            return merge(join, left, right);
        }
        JoinedColumns both = left.plus(right);
        join.setOperand(CONDITION, both.resolve(join.getCondition()));
        return both;
    }

    private JoinedColumns merge(SqlJoin join, JoinedColumns left, JoinedColumns right) {
        List<Column> pairs = new ArrayList<>();
        List<Column> merged = new ArrayList<>();
        List<SqlNode> equalities = new ArrayList<>();
        for (SqlIdentifier name : commonNames(join, left, right)) {
            Column first = only(name, left);
            Column second = only(name, right);
            SqlParserPos at = name.getParserPosition();
            pairs.addAll(List.of(first, second));
            merged.add(first.merge(second, join.getJoinType()));
            equalities.add(SqlStdOperatorTable.EQUALS.createCall(at, first.value(at), second.value(at)));
        }
        SqlParserPos at = join.getParserPosition();
        join.setOperand(NATURAL, SqlLiteral.createBoolean(false, at));
        join.setOperand(CONDITION_TYPE, JoinConditionType.ON.symbol(at));
        join.setOperand(
                CONDITION,
                equalities.isEmpty()
                        ? SqlLiteral.createBoolean(true, at)
                        : Respellings.tree(equalities, (a, b) -> SqlStdOperatorTable.AND.createCall(at, a, b)));
        return new JoinedColumns(merged).plus(left.plus(right).filter(column -> !pairs.contains(column)));
    }

    private static List<SqlIdentifier> commonNames(SqlJoin join, JoinedColumns left, JoinedColumns right) {
        if (join.getCondition() instanceof SqlNodeList names) {
            return names.stream().map(SqlIdentifier.class::cast).toList();
        }
        return left.all().stream()
                .filter(column -> !right.named(column.name()).isEmpty())
                .map(column -> new SqlIdentifier(column.name(), join.getParserPosition()))
                .toList();
    }

    private Column only(SqlIdentifier name, JoinedColumns side) {
        String written = name.toString();
        List<Column> found = side.named(written);
        if (found.size() != 1) {
            throw validator.newValidationError(
                    name,
                    found.isEmpty() ? RESOURCE.columnNotFound(written) : RESOURCE.columnInUsingNotUnique(written));
        }
        return found.getFirst();
    }

    private static SqlNodeList withoutStars(SqlNodeList written, JoinedColumns columns) {
        SqlNodeList items = new SqlNodeList(written.getParserPosition());
        for (SqlNode item : written) {
            SqlParserPos at = item.getParserPosition();
            if (isStar(item)) {
                columns.all().forEach(column -> items.add(as(column.value(at), column.name())));

            } else if (item instanceof SqlStarExclude || item instanceof SqlStarReplace) {
                throw new UnsupportedOperationException("EXCLUDE or REPLACE over a USING join");
            } else {
                items.add(item);
            }
        }
        return items;
    }

    private static boolean isStar(SqlNode item) {
        return item instanceof SqlIdentifier name && name.isStar() && name.names.size() == 1;
    }

    private static SqlCall as(SqlNode value, String name) {
        SqlParserPos at = value.getParserPosition();
        return SqlStdOperatorTable.AS.createCall(at, value, new SqlIdentifier(name, at));
    }

    /** In place, as the query's scopes hold the list already. */
    private static void resolveAll(@Nullable SqlNodeList expressions, JoinedColumns columns) {
        for (int i = 0; expressions != null && i < expressions.size(); i++) {
            expressions.set(i, columns.resolve(expressions.get(i)));
        }
    }
}
