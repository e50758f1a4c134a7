package dev.reckon.engine.sql;

import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Calcite gives a continuous percentile the type of its values, which would round the median of 1 and 2. */
final class Percentiles {
    private Percentiles() {}

    /** Makes the values of {@code PERCENTILE_CONT} doubles or timestamps. */
    static void widen(SqlBasicCall call, Function<SqlNode, RelDataType> typeOf) {
        if (call.getKind() == SqlKind.WITHIN_GROUP && call.operand(0).getKind() == SqlKind.PERCENTILE_CONT) {
            SqlNodeList keys = call.operand(1);
            keys.set(0, SelectShorthands.withKey(keys.getFirst(), value -> widened(value, typeOf.apply(value))));
        }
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
