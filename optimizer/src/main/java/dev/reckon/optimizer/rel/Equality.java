package dev.reckon.optimizer.rel;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A conjunct of a join that equates an expression of each input.
 *
 * @param left over the left input's fields
 * @param right over the right input's fields
 */
public record Equality(RexNode left, RexNode right, Kind kind) {
    /** What a NULL matches. */
    public enum Kind {
        /** Nothing: {@code a = b}. */
        EQUAL,
        /** Another NULL: {@code a IS NOT DISTINCT FROM b}. */
        NOT_DISTINCT,
        /** Anything: {@code (a = b) IS NOT FALSE}, as for NOT IN. */
        NOT_FALSE,
    }

    /** The equality that a conjunct is, if any, in a join whose left input has so many fields. */
    public static @Nullable Equality of(RexNode conjunct, int leftFields) {
        if (!(conjunct instanceof RexCall call)) {
            return null;
        }
        return switch (call.getKind()) {
            case EQUALS -> of(call, Kind.EQUAL, leftFields);
            case IS_NOT_DISTINCT_FROM -> of(call, Kind.NOT_DISTINCT, leftFields);
            case IS_NOT_FALSE ->
                call.operands.getFirst() instanceof RexCall test && test.isA(SqlKind.EQUALS)
                        ? of(test, Kind.NOT_FALSE, leftFields)
                        : null;
            default -> null;
        };
    }

    private static @Nullable Equality of(RexCall comparison, Kind kind, int leftFields) {
        RexNode first = comparison.operands.getFirst();
        RexNode second = comparison.operands.getLast();
        // Rows compare field by field, in three-valued logic.
        if (first.getType().isStruct() || !Effects.isMovable(comparison)) {
            return null;
        }
        if (spans(first, second, leftFields)) {
            return new Equality(first, Columns.shift(second, -leftFields), kind);
        }
        return spans(second, first, leftFields) ? new Equality(second, Columns.shift(first, -leftFields), kind) : null;
    }

    private static boolean spans(RexNode left, RexNode right, int leftFields) {
        ImmutableBitSet ofLeft = Columns.of(left);
        return !ofLeft.isEmpty()
                && ofLeft.length() <= leftFields
                && Columns.of(right).nextSetBit(0) >= leftFields;
    }
}
