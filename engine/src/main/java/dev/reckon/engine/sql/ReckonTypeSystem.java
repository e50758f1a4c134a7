package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.ColumnType;
import java.math.RoundingMode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The limits of types, and the types of sums, averages and quotients. */
final class ReckonTypeSystem extends RelDataTypeSystemImpl {
    @Override
    public int getMaxPrecision(SqlTypeName type) {
        return switch (type) {
            case DECIMAL -> ColumnType.MAX_DECIMAL_DIGITS;
            case TIME, TIMESTAMP -> ColumnType.SECOND_DIGITS;
            default -> super.getMaxPrecision(type);
        };
    }

    @Override
    public int getMaxScale(SqlTypeName type) {
        return type == SqlTypeName.DECIMAL ? ColumnType.MAX_DECIMAL_DIGITS : super.getMaxScale(type);
    }

    @Override
    public int getDefaultPrecision(SqlTypeName type) {
        return switch (type) {
            case DECIMAL, TIME, TIMESTAMP -> getMaxPrecision(type);
            default -> super.getDefaultPrecision(type);
        };
    }

    @Override
    public RoundingMode roundingMode() {
        return RoundingMode.HALF_UP;
    }

    @Override
    public boolean shouldConvertRaggedUnionTypesToVarying() {
        return true;
    }

    @Override
    public RelDataType deriveSumType(RelDataTypeFactory types, RelDataType argument) {
        RelDataType sum = switch (argument.getSqlTypeName()) {
            case TINYINT, SMALLINT, INTEGER -> types.createSqlType(SqlTypeName.BIGINT);
            case BIGINT, DECIMAL ->
                types.createSqlType(SqlTypeName.DECIMAL, ColumnType.MAX_DECIMAL_DIGITS, argument.getScale());
            case REAL -> types.createSqlType(SqlTypeName.DOUBLE);
            default -> argument;
        };
        return types.createTypeWithNullability(sum, argument.isNullable());
    }

    @Override
    public RelDataType deriveAvgAggType(RelDataTypeFactory types, RelDataType argument) {
        return SqlTypeUtil.isNumeric(argument) ? doubleType(types, argument, argument) : argument;
    }

    @Override
    public RelDataType deriveCovarType(RelDataTypeFactory types, RelDataType first, RelDataType second) {
        return doubleType(types, first, second);
    }

    /** A decimal of fixed scale would keep as few as six digits of a quotient, where PostgreSQL keeps sixteen. */
    @Override
    public @Nullable RelDataType deriveDecimalDivideType(
            RelDataTypeFactory types, RelDataType dividend, RelDataType divisor) {
        return SqlTypeUtil.isDecimal(dividend) || SqlTypeUtil.isDecimal(divisor)
                ? doubleType(types, dividend, divisor)
                : null;
    }

    private static RelDataType doubleType(RelDataTypeFactory types, RelDataType first, RelDataType second) {
        return types.createTypeWithNullability(
                types.createSqlType(SqlTypeName.DOUBLE), first.isNullable() || second.isNullable());
    }
}
