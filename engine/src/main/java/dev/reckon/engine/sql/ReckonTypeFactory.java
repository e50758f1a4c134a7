package dev.reckon.engine.sql;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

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
}
