package dev.reckon.optimizer.interpret.range;

import dev.reckon.optimizer.target.Semantics;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.SqlTypeName;

/** Maps Calcite's types to those of statistics. */
public final class ValueTypes {
    static final int MAX_DECIMAL_DIGITS = 38;

    private ValueTypes() {}

    /** How the values of a SQL type are held. Intervals, times with a zone and nested types are opaque. */
    public static ValueType of(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> ValueType.BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> ValueType.INTEGER;
            case DECIMAL ->
                type.getScale() < 0 || type.getPrecision() < 1 || type.getPrecision() > MAX_DECIMAL_DIGITS
                        ? ValueType.OPAQUE
                        : ValueType.decimal(type.getPrecision(), type.getScale());
            case REAL, FLOAT, DOUBLE -> ValueType.FLOAT;
            case DATE -> ValueType.DATE;
            case TIME -> type.getPrecision() > ValueType.TIME.scale() ? ValueType.OPAQUE : ValueType.TIME;
            case TIMESTAMP ->
                type.getPrecision() > ValueType.TIMESTAMP.scale() ? ValueType.TIMESTAMP_NANOS : ValueType.TIMESTAMP;
            case CHAR, VARCHAR -> ValueType.STRING;
            case BINARY, VARBINARY -> ValueType.BINARY;
            case UUID -> ValueType.UUID;
            default -> ValueType.OPAQUE;
        };
    }

    /** Whether an engine compares a type's values as {@link dev.reckon.stats.value.Value} does. */
    public static boolean isOrdered(RelDataType type, Semantics semantics) {
        return switch (of(type).kind()) {
            case OPAQUE -> false;
            case FLOAT -> semantics.nanIsGreatest();
            case STRING -> {
                SqlCollation collation = type.getCollation();
                yield semantics.stringsByCodePoint() && (collation == null || collation.getCollator() == null);
            }
            default -> true;
        };
    }

    /** Whether a type holds integers or decimals. */
    public static boolean isExactNumber(ValueType type) {
        return type.kind() == Kind.INTEGER || type.kind() == Kind.DECIMAL || type.kind() == Kind.WIDE_DECIMAL;
    }

    /** Whether a type holds dates or timestamps. */
    public static boolean isDated(ValueType type) {
        return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
    }

    /** Whether a type holds 32-bit floats. */
    public static boolean isSinglePrecision(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.REAL;
    }
}
