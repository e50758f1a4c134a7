package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.ColumnType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Makes the types of Reckon's SQL. There is no CHAR, so nothing is ever padded; FLOAT is DOUBLE; and all times are in
 * microseconds, so that comparing two needs no cast.
 */
public final class ReckonTypeFactory extends JavaTypeFactoryImpl {
    /** A new factory. Types from any two are interchangeable. */
    public ReckonTypeFactory() {
        super(new ReckonTypeSystem());
    }

    @Override
    public Charset getDefaultCharset() {
        return StandardCharsets.UTF_8;
    }

    @Override
    public RelDataType createSqlType(SqlTypeName name) {
        return switch (name) {
            case CHAR -> super.createSqlType(SqlTypeName.VARCHAR);
            case FLOAT -> super.createSqlType(SqlTypeName.DOUBLE);
            case TIME, TIMESTAMP -> super.createSqlType(name, getTypeSystem().getDefaultPrecision(name));
            default -> super.createSqlType(name);
        };
    }

    @Override
    public RelDataType createSqlType(SqlTypeName name, int precision) {
        return switch (name) {
            case CHAR, FLOAT, TIME, TIMESTAMP -> createSqlType(name);
            default -> super.createSqlType(name, precision);
        };
    }

    /** Where 38 digits cannot hold both decimals, Calcite rounds the fractions away. An overflow is at least an error. */
    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
        RelDataType common = super.leastRestrictive(types, rule);
        if (common == null || !SqlTypeUtil.isDecimal(common)) {
            return common;
        }
        int scale = types.stream().mapToInt(RelDataType::getScale).max().orElseThrow();
        return scale <= common.getScale()
                ? common
                : createTypeWithNullability(
                        createSqlType(SqlTypeName.DECIMAL, ColumnType.MAX_DECIMAL_DIGITS, scale), common.isNullable());
    }
}
