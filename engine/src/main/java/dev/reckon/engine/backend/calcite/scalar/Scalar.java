package dev.reckon.engine.backend.calcite.scalar;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It keeps no state between rows, so all buckets share it. */
@FunctionalInterface
public interface Scalar {
    /** The datum for a row, with the rows of enclosing queries. */
    @Nullable
    Object evaluate(Object[] row, Bindings outer);

    /** Whether a condition is true, rather than false or unknown. */
    default boolean holds(Object[] row, Bindings outer) {
        return evaluate(row, outer) instanceof Boolean truth && truth;
    }

    /** A function of this expression that is NULL for NULL. */
    default Scalar then(Function<Object, @Nullable Object> function) {
        return (row, outer) -> {
            Object value = evaluate(row, outer);
            return value == null ? null : function.apply(value);
        };
    }

    /** A function of two expressions that is NULL if either is. */
    default Scalar with(Scalar other, BiFunction<Object, Object, @Nullable Object> function) {
        return (row, outer) -> {
            Object left = evaluate(row, outer);
            Object right = other.evaluate(row, outer);
            return left == null || right == null ? null : function.apply(left, right);
        };
    }

    /** The datums of several expressions, as a new row. */
    static Object[] evaluateAll(List<Scalar> scalars, Object[] row, Bindings outer) {
        Object[] values = new Object[scalars.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = scalars.get(i).evaluate(row, outer);
        }
        return values;
    }
}
