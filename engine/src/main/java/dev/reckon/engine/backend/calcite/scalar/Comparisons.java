package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.calcite.value.Numbers;
import dev.reckon.engine.backend.calcite.value.Order;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The six comparisons, in three-valued logic, between values whose types may differ. */
public final class Comparisons {
    private Comparisons() {}

    /** An expression as an object that {@code equals} the key of a value of another type, if the two are equal. */
    public static Scalar keyAgainst(Scalar value, RelDataType type, RelDataType other) {
        if (SqlTypeUtil.isNumeric(type) && SqlTypeUtil.isApproximateNumeric(other)) {
            return value.then(number -> ((Number) number).doubleValue() + 0.0);
        }
        boolean scalesDiffer = SqlTypeUtil.isExactNumeric(type)
                && SqlTypeUtil.isExactNumeric(other)
                && (SqlTypeUtil.isDecimal(type) != SqlTypeUtil.isDecimal(other) || type.getScale() != other.getScale());
        if (scalesDiffer) {
            return value.then(number -> Numbers.exact((Number) number).stripTrailingZeros());
        }
        boolean asItIs =
                SqlTypeUtil.isIntType(type) || (SqlTypeUtil.isCharacter(type) && SqlTypeUtil.isCharacter(other));
        UnaryOperator<@Nullable Object> aligned = against(type, other);
        return asItIs ? value : value.then(datum -> Order.key(aligned.apply(datum)));
    }

    /** A comparison of two datums, which is null if unknown. */
    static BiFunction<@Nullable Object, @Nullable Object, @Nullable Boolean> of(
            SqlKind kind, RelDataType left, RelDataType right) {
        IntPredicate test = test(kind);
        if (left.isStruct() && right.isStruct()) {
            boolean equality = kind == SqlKind.EQUALS || kind == SqlKind.NOT_EQUALS;
            return (a, b) -> (a == null || b == null) ? null : ofRows((List<?>) a, (List<?>) b, test, equality);
        }
        if (left.getSqlTypeName() == right.getSqlTypeName()) {
            return (a, b) -> (a == null || b == null) ? null : test.test(Order.compare(a, b));
        }
        UnaryOperator<@Nullable Object> first = against(left, right);
        UnaryOperator<@Nullable Object> second = against(right, left);
        return (a, b) -> (a == null || b == null) ? null : test.test(Order.compare(first.apply(a), second.apply(b)));
    }

    /** Converts datums as far as needed to compare them with those of another type. */
    static UnaryOperator<@Nullable Object> against(RelDataType type, RelDataType other) {
        if (SqlTypeUtil.isDate(type) && SqlTypeUtil.isDatetime(other) && !SqlTypeUtil.isDate(other)) {
            return days -> days == null ? null : Datums.micros((Long) days, type);
        }
        boolean parsed = SqlTypeUtil.isCharacter(type) && !SqlTypeUtil.isCharacter(other) && !SqlTypeUtil.isNull(other);
        return parsed ? text -> Casts.cast(text, type, other) : UnaryOperator.identity();
    }

    /** The first fields to differ decide. A NULL before them leaves an order unknown, but not an inequality. */
    private static @Nullable Boolean ofRows(List<?> a, List<?> b, IntPredicate test, boolean equality) {
        boolean unknown = false;
        for (int i = 0; i < a.size() && (equality || !unknown); i++) {
            if (a.get(i) == null || b.get(i) == null) {
                unknown = true;
                continue;
            }
            int order = Order.compare(a.get(i), b.get(i));
            if (order != 0) {
                return test.test(order);
            }
        }
        return unknown ? null : test.test(0);
    }

    private static IntPredicate test(SqlKind kind) {
        return switch (kind) {
            case EQUALS -> order -> order == 0;
            case NOT_EQUALS -> order -> order != 0;
            case LESS_THAN -> order -> order < 0;
            case LESS_THAN_OR_EQUAL -> order -> order <= 0;
            case GREATER_THAN -> order -> order > 0;
            case GREATER_THAN_OR_EQUAL -> order -> order >= 0;
            default -> throw new IllegalArgumentException("not a comparison: " + kind);
        };
    }
}
