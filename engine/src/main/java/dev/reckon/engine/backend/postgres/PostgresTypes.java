package dev.reckon.engine.backend.postgres;

import dev.reckon.engine.catalog.ColumnType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/** How PostgreSQL's types appear to the planner. */
final class PostgresTypes {
    /** A NUMERIC with no bounds, or with more digits than Calcite has. The server still computes with all of them. */
    private static final ColumnType UNBOUNDED = ColumnType.decimal(ColumnType.MAX_DECIMAL_DIGITS, 16);

    /** A type modifier counts the four bytes of a value's header too. */
    private static final int HEADER = 4;

    private PostgresTypes() {}

    /** The type of a column. One that Reckon does not know passes for a string, and is left to the server. */
    static ColumnType of(String name, int modifier) {
        return switch (name) {
            case "numeric" -> numeric(modifier);
            case "uuid" -> ColumnType.of(SqlTypeName.UUID);
            case "bool",
                    "int2",
                    "int4",
                    "int8",
                    "float4",
                    "float8",
                    "bytea",
                    "date",
                    "time",
                    "timestamp",
                    "timestamptz" -> ColumnType.named(name).orElseThrow();
            default -> ColumnType.of(SqlTypeName.VARCHAR);
        };
    }

    private static ColumnType numeric(int modifier) {
        int precision = (modifier - HEADER) >> 16;
        int scale = (modifier - HEADER) & 0xFFFF;
        boolean fits = modifier >= HEADER && precision <= ColumnType.MAX_DECIMAL_DIGITS && scale <= precision;
        return fits ? ColumnType.decimal(precision, scale) : UNBOUNDED;
    }

    /** Whether a decimal type may have come from a NUMERIC with no bounds. */
    static boolean mayBeUnbounded(RelDataType decimal) {
        return decimal.getPrecision() == UNBOUNDED.precision() && decimal.getScale() >= UNBOUNDED.scale();
    }
}
