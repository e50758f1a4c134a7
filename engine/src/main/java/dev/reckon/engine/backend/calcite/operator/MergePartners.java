package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.optimizer.rel.MergeKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a join's partners by stepping through a right input that is sorted like the left. It holds one key's rows. */
final class MergePartners implements Partners {
    private final Input right;
    private final MergeKey[] keys;
    private final int[] leftFields;
    private final int[] rightFields;
    private final List<Object[]> run = new ArrayList<>();
    private int retired;
    private Object @Nullable [] ahead;

    MergePartners(Input right, List<MergeKey> keys) {
        this.right = right;
        this.keys = keys.toArray(MergeKey[]::new);
        this.leftFields =
                keys.stream().mapToInt(key -> key.left().getFieldIndex()).toArray();
        this.rightFields = keys.stream().mapToInt(MergeKey::right).toArray();
    }

    @Override
    public List<Object[]> of(Object[] left) {
        if (matchesNothing(left, leftFields)) {
            return List.of();
        }
        if (!run.isEmpty() && compare(left, run.getFirst()) == 0) {
            return run;
        }
        run.clear();
        retired = 0;
        for (Object[] row = peek(); row != null; row = advance()) {
            if (!matchesNothing(row, rightFields)) {
                int order = compare(left, row);
                if (order < 0) {
                    break;
                }
                if (order == 0) {
                    run.add(row);
                }
            } else if (!run.isEmpty()) {
                break;
            }
        }
        return run;
    }

    @Override
    public Object @Nullable [] retire(Object @Nullable [] left) {
        if (left != null
                && (matchesNothing(left, leftFields) || (!run.isEmpty() && compare(left, run.getFirst()) == 0))) {
            return null;
        }
        if (retired < run.size()) {
            return run.get(retired++);
        }
        Object[] row = peek();
        if (row == null || (left != null && !matchesNothing(row, rightFields) && compare(left, row) <= 0)) {
            return null;
        }
        advance();
        return row;
    }

    @Override
    public void close() {
        right.close();
    }

    private Object @Nullable [] peek() {
        return ahead != null ? ahead : advance();
    }

    private Object @Nullable [] advance() {
        ahead = right.next();
        return ahead;
    }

    /** Such a row is passed over wherever it stands, so the inputs need not agree on where NULLs go. */
    private boolean matchesNothing(Object[] row, int[] fields) {
        for (int i = 0; i < fields.length; i++) {
            if (row[fields[i]] == null && !keys[i].nullsMatch()) {
                return true;
            }
        }
        return false;
    }

    private int compare(Object[] left, Object[] row) {
        for (int i = 0; i < keys.length; i++) {
            int order = Order.compare(left[leftFields[i]], row[rightFields[i]], keys[i].left());
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
