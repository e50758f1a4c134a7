package dev.reckon.engine.sql;

import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with {@link Respellings} applied first. */
final class Validator extends SqlValidatorImpl {
    private int depth;
    private int enclosingSelects;
    private long joinedColumns;

    Validator(SqlValidatorCatalogReader reader, RelDataTypeFactory types) {
        super(SqlOperatorTables.chain(Dialect.FUNCTIONS, SketchCalls.FUNCTIONS), reader, types, Dialect.VALIDATOR);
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
            if (node instanceof SqlSelect select) {
                LongJoins.balance(select);
            }
            SqlNode written = node instanceof SqlBasicCall call ? AggregateSpellings.respell(call) : node;
            SqlNode rewritten = super.performUnconditionalRewrites(written, underFrom);
            return rewritten instanceof SqlBasicCall call ? Respellings.respell(call, this) : rewritten;
        } finally {
            depth--;
        }
    }

    @Override
    public RelDataType deriveType(SqlValidatorScope scope, SqlNode expression) {
        if (expression instanceof SqlCall call && getValidatedNodeTypeIfKnown(call) == null) {
            Function<SqlNode, RelDataType> typeOf = operand -> deriveType(scope, operand);
            Branches.typeLiterals(call, typeOf, typeFactory);
            if (call instanceof SqlBasicCall basic) {
                DateArithmetic.recognize(basic, typeOf);
                TextPlus.recognize(basic, typeOf);
                SketchCalls.decide(basic, typeOf);
            }
        }
        return super.deriveType(scope, expression);
    }

    @Override
    public SqlTypeMappingRule getTypeMappingRule() {
        return Dialect.CASTS;
    }

    @Override
    protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
        new UsingJoins(this).respell(select);
        if (enclosingSelects > 0 && isAggregate(select)) {
            OuterColumn.hideAll(select, (SelectScope) getWhereScope(select));
        }
        enclosingSelects++;
        try {
            super.validateSelect(select, targetRowType);
        } finally {
            enclosingSelects--;
        }
    }

    @Override
    protected void validateHavingClause(SqlSelect select) {
        SqlNode having = select.getHaving();
        if (having != null) {
            select.setHaving(having.accept(new HavingColumns(select, this)));
        }
        super.validateHavingClause(select);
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
