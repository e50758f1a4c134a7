package dev.reckon.optimizer.reaggregate;

import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The expressions that weigh partial results, in types that are wide enough and do not grow from stage to stage. */
public final class Arithmetic {
    private final RexBuilder rex;
    private final RelDataTypeFactory types;
    private final RelDataType bigint;

    /** Expressions of this builder. */
    public Arithmetic(RexBuilder rex) {
        this.rex = rex;
        this.types = rex.getTypeFactory();
        this.bigint = types.createSqlType(SqlTypeName.BIGINT);
    }

    public RexNode asCount(RexNode count) {
        return cast(count, bigint);
    }

    /** A count is NULL only where an outer join has padded it, and that row stands for one. */
    public RexNode asWeight(RexNode count) {
        RexNode weight = asCount(count);
        return weight.getType().isNullable()
                ? rex.makeCall(
                        bigint, SqlStdOperatorTable.COALESCE, List.of(weight, rex.makeBigintLiteral(BigDecimal.ONE)))
                : weight;
    }

    /** A value or a partial sum, in the type of the sum of values of type {@code summed}. */
    public RexNode asSum(RexNode value, RelDataType summed) {
        RelDataType sum = types.getTypeSystem().deriveSumType(types, summed);
        return cast(value, SqlTypeUtil.isIntType(sum) ? bigint : sum);
    }

    /** A value times its weight, if it has one. */
    public RexNode times(RexNode value, @Nullable RexNode weight) {
        if (weight == null) {
            return value;
        }
        RexNode factor = SqlTypeUtil.isApproximateNumeric(value.getType()) ? cast(weight, value.getType()) : weight;
        return rex.makeCall(value.getType(), SqlStdOperatorTable.MULTIPLY, List.of(value, factor));
    }

    /** A weight where a condition is true, and otherwise 0. */
    public RexNode onlyIf(RexNode condition, RexNode weight) {
        return rex.makeCall(
                bigint, SqlStdOperatorTable.CASE, List.of(condition, weight, rex.makeBigintLiteral(BigDecimal.ZERO)));
    }

    /** The quotient, or NULL for a count of 0. */
    public RexNode average(RexNode sum, RexNode count, RelDataType type) {
        RelDataType nullable = types.createTypeWithNullability(type, true);
        RexNode rows = asCount(count);
        RexNode any = rex.makeCall(SqlStdOperatorTable.GREATER_THAN, rows, rex.makeBigintLiteral(BigDecimal.ZERO));
        RexNode quotient =
                rex.makeCall(nullable, SqlStdOperatorTable.DIVIDE, List.of(cast(sum, type), cast(rows, type)));
        return rex.makeCall(nullable, SqlStdOperatorTable.CASE, List.of(any, quotient, rex.makeNullLiteral(nullable)));
    }

    private RexNode cast(RexNode value, RelDataType type) {
        RelDataType wanted =
                types.createTypeWithNullability(type, value.getType().isNullable());
        return wanted.equals(value.getType()) ? value : rex.makeAbstractCast(wanted, value, false);
    }
}
