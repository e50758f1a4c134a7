package dev.reckon.engine.backend.calcite.aggregate;

import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.rules.function.ByKeyFunction.NullValues;
import dev.reckon.rules.function.ByKeyFunction.Policy;
import dev.reckon.rules.function.ByKeyFunction.Winner;
import org.jspecify.annotations.Nullable;

/** {@code max_by} and its family: the value of the row whose key wins. Of tied rows, the first stays. */
final class ByKey implements Accumulator {
    private final Policy policy;
    private final int valueField;
    private final int keyField;
    private @Nullable Object value;
    private @Nullable Object key;

    ByKey(Policy policy, int valueField, int keyField) {
        this.policy = policy;
        this.valueField = valueField;
        this.keyField = keyField;
    }

    static boolean competes(Policy policy, @Nullable Object value, @Nullable Object key) {
        return key != null && (value != null || policy.nullValues() == NullValues.KEPT);
    }

    /** Puts the better of two keys first. */
    static int rank(Policy policy, @Nullable Object a, @Nullable Object b) {
        return policy.winner() == Winner.LEAST ? Order.compare(a, b) : Order.compare(b, a);
    }

    @Override
    public void add(Object[] row) {
        take(row[valueField], row[keyField]);
    }

    @Override
    public void merge(Accumulator other) {
        take(((ByKey) other).value, ((ByKey) other).key);
    }

    @Override
    public @Nullable Object result() {
        return value;
    }

    private void take(@Nullable Object newValue, @Nullable Object newKey) {
        if (competes(policy, newValue, newKey) && (key == null || rank(policy, newKey, key) < 0)) {
            value = newValue;
            key = newKey;
        }
    }
}
