package dev.reckon.engine.sql;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Makes up for how Calcite types percentiles. */
final class Percentiles {
    private Percentiles() {}

    /** Calcite finds no type for one with a FILTER, but a percentile skips NULLs and so needs none. */
    static SqlNode withoutFilter(SqlBasicCall filter) {
        if (filter.operand(0) instanceof SqlBasicCall ordered && isPercentile(ordered)) {
            changeValues(ordered, value -> Respellings.keptBy(filter, value));
            return ordered;
        }
        return filter;
    }

    /** {@code PERCENTILE_CONT} gets the type of its values, which would round the median of 1 and 2. */
    static void widen(SqlBasicCall call, Function<SqlNode, RelDataType> typeOf) {
        if (isOf(SqlKind.PERCENTILE_CONT, call)) {
            changeValues(call, value -> widened(value, typeOf.apply(value)));
        }
    }

    static boolean isPercentile(SqlBasicCall call) {
        return isOf(SqlKind.PERCENTILE_CONT, call) || isOf(SqlKind.PERCENTILE_DISC, call);
    }

    private static boolean isOf(SqlKind function, SqlBasicCall call) {
        return call.getKind() == SqlKind.WITHIN_GROUP && call.operand(0).getKind() == function;
    }

    static void changeValues(SqlBasicCall withinGroup, UnaryOperator<SqlNode> change) {
        SqlNodeList keys = withinGroup.operand(1);
        keys.set(0, SelectShorthands.withKey(keys.getFirst(), change));
    }

    private static SqlNode widened(SqlNode value, RelDataType type) {
        if (type.getSqlTypeName() == SqlTypeName.DATE) {
            return Respellings.castTo(SqlTypeName.TIMESTAMP, value);
        }
        return SqlTypeUtil.isNumeric(type) && type.getSqlTypeName() != SqlTypeName.DOUBLE
                ? Respellings.castTo(SqlTypeName.DOUBLE, value)
                : value;
    }
}
