package dev.reckon.engine.catalog;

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
public record ColumnType(SqlTypeName name, int precision, int scale) {
    /** The most digits that a decimal has. */
    public static final int MAX_DECIMAL_DIGITS = 38;

    /** The digits of a second that times and timestamps keep. */
    public static final int SECOND_DIGITS = 6;

    /** A type other than a decimal. */
    public static ColumnType of(SqlTypeName name) {
        return new ColumnType(name, 0, 0);
    }

    /** A decimal type. */
    public static ColumnType decimal(int precision, int scale) {
        return new ColumnType(SqlTypeName.DECIMAL, precision, scale);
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
