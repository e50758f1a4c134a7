package dev.reckon.engine.catalog;

import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * The type of a column. Strings have no length, since nothing enforces one; times are in microseconds.
 *
 * @param name BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE, VARCHAR, VARBINARY, DATE, TIME or
 *     TIMESTAMP
 * @param precision a decimal's digits, and otherwise 0
 * @param scale a decimal's digits after the point, and otherwise 0
 */
public record ColumnType(SqlTypeName name, int precision, int scale) implements Serializable {
    /** The most digits that a decimal has. */
    public static final int MAX_DECIMAL_DIGITS = 38;

    /** The digits of a second that times and timestamps keep. */
    public static final int SECOND_DIGITS = 6;

    /** What DECIMAL or NUMERIC means with no precision. */
    public static final ColumnType BARE_DECIMAL = decimal(MAX_DECIMAL_DIGITS, 10);

    /** A type other than a decimal. */
    public static ColumnType of(SqlTypeName name) {
        return new ColumnType(name, 0, 0);
    }

    /** A decimal type. */
    public static ColumnType decimal(int precision, int scale) {
        return new ColumnType(SqlTypeName.DECIMAL, precision, scale);
    }

    /** The type that a one-word SQL name stands for in the common dialects, unless it is a decimal's. */
    public static Optional<ColumnType> named(String word) {
        return Optional.ofNullable(
                        switch (word.toUpperCase(Locale.ROOT)) {
                            case "BOOLEAN", "BOOL" -> SqlTypeName.BOOLEAN;
                            case "TINYINT" -> SqlTypeName.TINYINT;
                            case "SMALLINT", "INT2", "SMALLSERIAL", "UTINYINT" -> SqlTypeName.SMALLINT;
                            case "INTEGER", "INT", "INT4", "MEDIUMINT", "SERIAL", "USMALLINT" -> SqlTypeName.INTEGER;
                            case "BIGINT", "INT8", "BIGSERIAL", "UINTEGER" -> SqlTypeName.BIGINT;
                            case "REAL", "FLOAT4" -> SqlTypeName.REAL;
                            case "DOUBLE", "FLOAT", "FLOAT8" -> SqlTypeName.DOUBLE;
                            case "VARCHAR", "CHAR", "CHARACTER", "TEXT", "STRING", "NVARCHAR", "NCHAR" ->
                                SqlTypeName.VARCHAR;
                            case "VARCHAR2", "BPCHAR", "CLOB", "UUID", "JSON", "JSONB" -> SqlTypeName.VARCHAR;
                            case "VARBINARY", "BINARY", "BLOB", "BYTEA" -> SqlTypeName.VARBINARY;
                            case "DATE" -> SqlTypeName.DATE;
                            case "TIME" -> SqlTypeName.TIME;
                            case "TIMESTAMP", "TIMESTAMPTZ", "DATETIME" -> SqlTypeName.TIMESTAMP;
                            default -> null;
                        })
                .map(ColumnType::of);
    }

    /** This type in Calcite's terms, nullable. */
    public RelDataType toRelDataType(RelDataTypeFactory types) {
        RelDataType type = switch (name) {
            case DECIMAL -> types.createSqlType(name, precision, scale);
            case TIME, TIMESTAMP -> types.createSqlType(name, SECOND_DIGITS);
            default -> types.createSqlType(name);
        };
        return types.createTypeWithNullability(type, true);
    }

    /** The type as SQL, in a spelling that both DuckDB and {@code schema.sql} take. */
    @Override
    public String toString() {
        return name == SqlTypeName.DECIMAL ? "DECIMAL(" + precision + ", " + scale + ")" : name.getName();
    }
}
