package dev.reckon.optimizer.interpret.range;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;

/** The values that a SQL type has room for. */
public final class Limits {
    private static final ValueSet BOOLEAN = ValueSet.FALSE.union(ValueSet.TRUE);
    private static final ValueSet TINYINT = longs(Byte.MIN_VALUE, Byte.MAX_VALUE);
    private static final ValueSet SMALLINT = longs(Short.MIN_VALUE, Short.MAX_VALUE);
    private static final ValueSet INTEGER = longs(Integer.MIN_VALUE, Integer.MAX_VALUE);
    private static final ValueSet TIME = longs(0, 86_400_000_000L - 1);

    private Limits() {}

    /** The values of a type, without NULL. */
    public static ValueSet of(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT -> TINYINT;
            case SMALLINT -> SMALLINT;
            case INTEGER -> INTEGER;
            case TIME -> TIME;
            case DECIMAL -> decimals(type);
            default -> ValueSet.NOT_NULL;
        };
    }

    /** The longs from one to another, both included. */
    public static ValueSet longs(long low, long high) {
        return ValueSet.between(Value.of(low), Value.of(high));
    }

    /** Some results, if they surely fit their type. Otherwise any value: some engines wrap around rather than fail. */
    static ValueSet unlessOverflowing(ValueSet results, RelDataType type) {
        return results.low() != null && results.high() != null && of(type).containsAll(results)
                ? results
                : ValueSet.NOT_NULL;
    }

    private static ValueSet decimals(RelDataType sqlType) {
        ValueType type = ValueTypes.of(sqlType);
        if (!ValueTypes.isExactNumber(type)) {
            return ValueSet.NOT_NULL;
        }
        BigDecimal tooLarge = BigDecimal.ONE.scaleByPowerOfTen(sqlType.getPrecision() - sqlType.getScale());
        return NumberLine.from(type, tooLarge.negate(), false).minus(NumberLine.from(type, tooLarge, true));
    }
}
