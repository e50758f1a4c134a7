package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.Scalar;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/**
 * What a join does with a left row and a right row whose keys match.
 *
 * @param residual the rest of the condition, if any
 * @param neverTrueIfNull expressions of a mark join's left row; if one is NULL, the first unknown settles the mark
 */
record JoinShape(
        JoinRelType type,
        int leftFields,
        int rightFields,
        @Nullable Scalar residual,
        List<Scalar> neverTrueIfNull) {

    Object[] pair(Object[] left, Object[] right) {
        Object[] joined = new Object[leftFields + rightFields];
        System.arraycopy(left, 0, joined, 0, leftFields);
        System.arraycopy(right, 0, joined, leftFields, rightFields);
        return joined;
    }

    Object[] withoutRight(Object[] left) {
        return Arrays.copyOf(left, leftFields + rightFields);
    }

    Object[] withoutLeft(Object[] right) {
        return pair(new Object[leftFields], right);
    }

    /** The OR of the condition over some right rows, which is null if unknown. */
    @Nullable
    Boolean anyMatch(Object[] left, List<Object[]> candidates, Bindings outer) {
        if (residual == null) {
            return !candidates.isEmpty();
        }
        boolean unknown = false;
        for (Object[] candidate : candidates) {
            Object truth = residual.evaluate(pair(left, candidate), outer);
            if (Boolean.TRUE.equals(truth)) {
                return true;
            }
            if (truth == null && !unknown) {
                unknown = true;
                if (neverTrueIfNull.stream().anyMatch(key -> key.evaluate(left, outer) == null)) {
                    break;
                }
            }
        }
        return unknown ? null : false;
    }
}
