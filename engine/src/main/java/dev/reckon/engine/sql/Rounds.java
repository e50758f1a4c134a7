package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.rules.plan.Plans;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;

/**
 * Gives each decimal of a recursive query one type for all rounds. Calcite makes room for one round's digits, and then
 * finds that its types do not agree.
 */
final class Rounds {
    private final SqlValidator validator;
    private final IdentityHashMap<SqlNode, SqlNode> seedByStep = new IdentityHashMap<>();

    Rounds(SqlValidator validator) {
        this.validator = validator;
    }

    /** Hears of a query of WITH, before it is validated. */
    void note(SqlWithItem named) {
        if (named.recursive.booleanValue()
                && named.query instanceof SqlCall union
                && union.getKind() == SqlKind.UNION) {
            union.getOperandList().forEach(step -> seedByStep.put(step, union.operand(0)));
        }
    }

    /** The type that a column of one step is cast to, in place of a decimal that would hold only the first two rounds. */
    RelDataType withRoom(RelDataType type, SqlNode step, int column) {
        SqlNode seed = seedByStep.get(step);
        if (seed == null || !SqlTypeUtil.isDecimal(type)) {
            return type;
        }
        int first = Objects.requireNonNull(validator.getNamespace(seed))
                .getRowType()
                .getFieldList()
                .get(column)
                .getType()
                .getScale();
        int scale = type.getScale() > first ? Math.max(type.getScale(), ColumnType.BARE_DECIMAL.scale()) : first;
        RelDataTypeFactory types = validator.getTypeFactory();
        return types.createTypeWithNullability(
                types.createSqlType(SqlTypeName.DECIMAL, ColumnType.MAX_DECIMAL_DIGITS, scale), type.isNullable());
    }

    /** The same query, with each round's decimals in the types in which the next round reads them. */
    static RelNode inOneType(RepeatUnion recursion) {
        RelNode spool = recursion.getIterativeRel();
        RelNode round = spool.getInput(0);
        RelDataType read = Objects.requireNonNull(recursion.getTransientTable()).getRowType();
        RelDataTypeFactory types = recursion.getCluster().getTypeFactory();
        RelDataTypeFactory.Builder kept = types.builder();
        for (RelDataTypeField field : round.getRowType().getFieldList()) {
            RelDataType made = field.getType();
            RelDataType wanted = read.getFieldList().get(field.getIndex()).getType();
            kept.add(
                    field.getName(),
                    SqlTypeUtil.isDecimal(made) ? types.createTypeWithNullability(wanted, made.isNullable()) : made);
        }
        RelNode cast = Plans.projectAs(round, Plans.columns(round), kept.build());
        return Plans.withInputs(recursion, List.of(recursion.getSeedRel(), Plans.withInputs(spool, List.of(cast))));
    }
}
