package dev.reckon.engine.sql;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.AggregatingScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Static;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with {@link Respellings} applied first. */
final class Validator extends SqlValidatorImpl {
    final Rounds rounds = new Rounds(this);
    private final Growth growth;
    private final UsingJoins usingJoins = new UsingJoins(this);
    private final SetLiterals setLiterals = new SetLiterals(this);
    private final QualifiedTables qualifiedTables;
    private final Map<Integer, SqlDynamicParam> parameters = new TreeMap<>();
    private int depth;
    private int enclosingSelects;
    private long joinedColumns;

    Validator(SqlValidatorCatalogReader reader, RelDataTypeFactory types, StatementTables tables, Growth growth) {
        super(Dialect.FUNCTIONS, reader, types, Dialect.VALIDATOR);
        this.growth = growth;
        this.qualifiedTables = new QualifiedTables(tables);
    }

    /** In the order in which the marks were written, which respelling may have changed. */
    List<RelDataType> parameterTypes() {
        return parameters.values().stream().map(this::getValidatedNodeType).toList();
    }

    @Override
    protected @Nullable SqlNode performUnconditionalRewrites(@Nullable SqlNode node, boolean underFrom) {
        if (++depth > Limits.CHAIN) {
            throw Limits.exceeded(Limits.CHAIN, "operators in one chain");
        }
        try {
            if (node != null && (node.getKind() == SqlKind.AND || node.getKind() == SqlKind.OR)) {
                return Respellings.balance((SqlCall) node, operand -> performUnconditionalRewrites(operand, false));
            }
            SqlNode expanded = node == null ? null : expand(node);
            if (expanded != node) {
                return performUnconditionalRewrites(expanded, underFrom);
            }
            SqlNode written = node instanceof SqlBasicCall call ? AggregateSpellings.respell(call) : node;
            long before = growth.enter();
            SqlNode rewritten = super.performUnconditionalRewrites(written, underFrom);
            if (rewritten != null) {
                growth.leave(rewritten, before);
            }
            if (rewritten instanceof SqlSelect select) {
                SelectShorthands.groupByAll(select, this);
                WindowChecks.sortByPositions(select);
            }
            return rewritten instanceof SqlBasicCall call ? Respellings.respell(call, this) : rewritten;
        } finally {
            depth--;
        }
    }

    /** What must be done to a node before its operands are respelled. */
    private SqlNode expand(SqlNode node) {
        SelectShorthands.distinctOn(node, List.of());
        switch (node) {
            case SqlSelect select -> {
                select.setFrom(Commas.loosen(qualifiedTables.respell(select.getFrom())));
                LongJoins.balance(select);
            }
            // Calcite fails to put the rewritten inner one in its place.
            case SqlOrderBy outer
            when outer.query instanceof SqlOrderBy inner -> {
                SqlNode query = Objects.requireNonNull(performUnconditionalRewrites(inner, true));
                return new SqlOrderBy(outer.getParserPosition(), query, outer.orderList, outer.offset, outer.fetch);
            }
            case SqlDynamicParam mark -> parameters.put(mark.getIndex(), mark);
            // The parser gives E'...' a character set, which no other string has.
            case SqlCharStringLiteral text
            when text.getValueAs(NlsString.class).getCharsetName() != null -> {
                return SqlLiteral.createCharString(text.getValueAs(String.class), text.getParserPosition());
            }
            case SqlBasicCall call -> {
                return Macros.expand(call);
            }
            default -> {}
        }
        return node;
    }

    @Override
    public RelDataType deriveType(SqlValidatorScope scope, SqlNode expression) {
        if (expression instanceof SqlCall call && getValidatedNodeTypeIfKnown(call) == null) {
            Function<SqlNode, RelDataType> typeOf = operand -> deriveType(scope, operand);
            typeMarks(scope, call);
            Branches.unify(call, typeOf, typeFactory);
            if (call instanceof SqlBasicCall basic) {
                DateArithmetic.recognize(basic, typeOf);
                TextPlus.recognize(basic, typeOf);
                SketchCalls.decide(basic, typeOf);
                Percentiles.widen(basic, typeOf);
            }
            if (call.getKind() == SqlKind.FILTER) {
                typeSortKeys(scope, call.operand(0));
            }
        }
        return super.deriveType(scope, expression);
    }

    /** Under a FILTER, Calcite overlooks the keys of {@code array_agg(a ORDER BY key)}. */
    private void typeSortKeys(SqlValidatorScope scope, SqlNode aggregate) {
        for (SqlNode operand : SelectShorthands.parts(aggregate)) {
            if (operand instanceof SqlNodeList keys) {
                keys.forEach(key -> deriveType(scope, SelectShorthands.withoutDirection(key)));
            }
        }
    }

    @Override
    protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
        typeMarks(scope, node);
        super.inferUnknownTypes(inferred, scope, node);
    }

    /** Calcite may come to a call first by either of two ways. */
    private void typeMarks(SqlValidatorScope scope, SqlNode node) {
        if (node instanceof SqlBasicCall call && !parameters.isEmpty()) {
            Marks.type(call, operand -> deriveType(scope, operand));
        }
    }

    @Override
    public SqlTypeMappingRule getTypeMappingRule() {
        return Dialect.CASTS;
    }

    @Override
    protected void validateNamespace(SqlValidatorNamespace namespace, RelDataType targetRowType) {
        setLiterals.cast(namespace.getNode());
        super.validateNamespace(namespace, targetRowType);
    }

    @Override
    public SqlWindow resolveWindow(SqlNode windowOrName, SqlValidatorScope scope) {
        SqlWindow written =
                windowOrName instanceof SqlIdentifier name ? getWindowByName(name, scope) : (SqlWindow) windowOrName;
        return NamedWindows.resolve(written, name -> getWindowByName(name, scope), this);
    }

    @Override
    protected void validateValues(SqlCall values, RelDataType targetRowType, SqlValidatorScope scope) {
        Branches.unify(values, cell -> deriveType(scope, cell), typeFactory);
        super.validateValues(values, targetRowType, scope);
    }

    @Override
    protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
        RowCounts.round(select);
        usingJoins.respell(select);
        RepeatedKeys.respell(select);
        if (enclosingSelects > 0 && isAggregate(select)) {
            SelectScope scope = (SelectScope) getWhereScope(select);
            OuterAggregates.refuse(select, scope);
            OuterColumn.hideAll(select, scope);
        }
        enclosingSelects++;
        try {
            super.validateSelect(select, targetRowType);
        } finally {
            enclosingSelects--;
        }
    }

    @Override
    public void validateWithItem(SqlWithItem named) {
        rounds.note(named);
        super.validateWithItem(named);
    }

    @Override
    protected void validateOrderList(SqlSelect select) {
        SqlNodeList keys = select.getOrderList();
        if (keys != null) {
            SelectShorthands.orderByAll(
                    keys,
                    Objects.requireNonNull(getRawSelectScope(select).getExpandedSelectList())
                            .size());
            for (int i = 0; i < keys.size(); i++) {
                keys.set(i, ColumnsOverAliases.inSortKey(keys.get(i), select, this));
            }
        }
        // Under DISTINCT, Calcite looks inside a window function for columns that are not selected.
        if (keys == null || !select.isDistinct() || !WindowChecks.sortsOnlyByItems(keys, select)) {
            super.validateOrderList(select);
        }
    }

    @Override
    protected void validateHavingClause(SqlSelect select) {
        SqlNode having = select.getHaving();
        if (having != null) {
            select.setHaving(ColumnsOverAliases.inCondition(having, select, this));
        }
        if (having == null || !WindowChecks.areOnlyInSubqueries(having)) {
            super.validateHavingClause(select);
            return;
        }
        // Calcite's own steps, but for its search for windows, which enters subqueries.
        AggregatingScope scope = (AggregatingScope) getSelectScope(select);
        SqlNode condition = expand(Objects.requireNonNull(select.getHaving()), scope);
        select.setHaving(condition);
        scope.checkAggregateExpr(condition, true);
        condition.validate(this, scope);
        if (!SqlTypeUtil.inBooleanFamily(deriveType(scope, condition))) {
            throw newValidationError(condition, Static.RESOURCE.havingMustBeBoolean());
        }
    }

    @Override
    protected void validateQualifyClause(SqlSelect select) {
        SqlNode qualify = select.getQualify();
        if (qualify != null) {
            select.setQualify(ColumnsOverAliases.inCondition(qualify, select, this));
        }
        super.validateQualifyClause(select);
    }

    @Override
    protected void validateJoin(SqlJoin join, SqlValidatorScope scope) {
        super.validateJoin(join, scope);
        joinedColumns += Objects.requireNonNull(getNamespace(join)).getRowType().getFieldCount();
        if (joinedColumns > Limits.JOINED_COLUMNS) {
            throw Limits.exceeded(Limits.JOINED_COLUMNS, "columns in all its joins together");
        }
    }
}
