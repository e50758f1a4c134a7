package dev.reckon.engine.sql;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.JoinScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Hides from Calcite's converter what subqueries read of the queries around them. It takes a column's place in FROM for
 * its place in the plan, which is wrong inside nested joins and above aggregates. {@link Correlations} finds the places.
 */
final class OuterReads {
    private final SqlValidator validator;
    private final Set<String> aliases = new HashSet<>();
    private final Map<SqlValidatorNamespace, Integer> marked = new HashMap<>();
    private final Set<SqlIdentifier> unnested = Sets.newIdentityHashSet();

    /** Stands for a column of a {@link FromItem}. */
    static final class Read extends SqlSpecialOperator {
        final SqlValidatorNamespace item;
        final int column;
        final SqlIdentifier written;

        private Read(int number, SqlValidatorNamespace item, int column, SqlIdentifier written) {
            super("$OUTER_" + number + "_" + column, SqlKind.OTHER);
            this.item = item;
            this.column = column;
            this.written = written;
        }

        /** Or Calcite would take it for a constant. */
        @Override
        public boolean isDeterministic() {
            return false;
        }
    }

    /** @param query valid, and so with every column qualified */
    OuterReads(SqlValidator validator, SqlNode query) {
        this.validator = validator;
        query.accept(new ForeignAliases());
    }

    boolean isEmpty() {
        return marked.isEmpty();
    }

    /** The rows of an item of FROM, marked if a subquery may read them. */
    RelNode mark(SqlNode item, RelNode rows) {
        SqlValidatorNamespace namespace = item.getKind() == SqlKind.AS && aliases.contains(SqlValidatorUtil.alias(item))
                ? validator.getNamespace(item)
                : null;
        if (namespace == null) {
            return rows;
        }
        marked.putIfAbsent(namespace, marked.size());
        return new FromItem(rows, namespace);
    }

    /** What stands for a column, if it is one of a query around the scope. */
    @Nullable
    RexNode hide(SqlIdentifier name, SqlValidatorScope scope, RexBuilder builder) {
        boolean inUnnest = unnested.contains(name);
        if (name.names.size() != 2
                || !aliases.contains(name.names.getFirst())
                || !(inUnnest || scope instanceof SelectScope || scope instanceof JoinScope)) {
            return null;
        }
        SqlValidatorScope.ResolvedImpl resolved = new SqlValidatorScope.ResolvedImpl();
        scope.resolve(name.names.subList(0, 1), validator.getCatalogReader().nameMatcher(), false, resolved);
        // The scope of an UNNEST holds the tables before it.
        if (resolved.count() != 1 || (!inUnnest && resolved.only().scope == scope)) {
            return null;
        }
        SqlValidatorNamespace item = resolved.only().namespace;
        Integer number = marked.get(item);
        RelDataTypeField field = resolved.only().rowType().getField(name.names.getLast(), true, false);
        return number == null || field == null
                ? null
                : builder.makeCall(field.getType(), new Read(number, item, field.getIndex(), name), List.of());
    }

    /** Gathers the aliases that some SELECT or UNNEST uses and does not define. */
    private final class ForeignAliases extends SqlBasicVisitor<@Nullable Void> {
        /** Null in an UNNEST, which has no tables. */
        private @Nullable Set<String> own = Set.of();

        @Override
        public @Nullable Void visit(SqlCall call) {
            Set<String> around = own;
            if (call instanceof SqlSelect select) {
                own = new HashSet<>();
                addAliases(select.getFrom(), own);
            } else if (call.getKind() == SqlKind.UNNEST) {
                own = null;
            }
            super.visit(call);
            own = around;
            return null;
        }

        @Override
        public @Nullable Void visit(SqlIdentifier name) {
            if (own == null) {
                unnested.add(name);
            }
            if (name.names.size() == 2 && (own == null || !own.contains(name.names.getFirst()))) {
                aliases.add(name.names.getFirst());
            }
            return null;
        }

        private static void addAliases(@Nullable SqlNode from, Set<String> defined) {
            if (from instanceof SqlJoin join) {
                addAliases(join.getLeft(), defined);
                addAliases(join.getRight(), defined);
            } else if (from != null && from.getKind() == SqlKind.AS) {
                defined.add(SqlValidatorUtil.alias(from));
            }
        }
    }
}
