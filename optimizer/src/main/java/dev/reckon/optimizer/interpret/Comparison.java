package dev.reckon.optimizer.interpret;

import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.sql.SqlKind;

/** Compares two vectors row by row. They are of one type, or of exact types on one {@link NumberLine}. */
final class Comparison {
    private Comparison() {}

    static Truth of(SqlKind kind, Evaluated left, Evaluated right) {
        int rows = left.vector().size();
        long[] failures = Masks.or(left.failures(), right.failures());
        long[] nulls = Masks.or(
                Masks.or(failures, left.vector().nulls()), right.vector().nulls());
        IntUnaryOperator order = order(left.vector(), right.vector());
        int wanted = wantedSigns(kind);
        long[] matches = Masks.none(rows);
        for (int row = 0; row < rows; row++) {
            matches[row >>> 6] |= ((wanted >>> (Integer.signum(order.applyAsInt(row)) + 1)) & 1L) << row;
        }
        return Truth.of(rows, matches, nulls, failures);
    }

    /** Bits for greater, equal and less. */
    private static int wantedSigns(SqlKind kind) {
        return switch (kind) {
            case LESS_THAN -> 0b001;
            case EQUALS -> 0b010;
            case LESS_THAN_OR_EQUAL -> 0b011;
            case GREATER_THAN -> 0b100;
            case NOT_EQUALS -> 0b101;
            case GREATER_THAN_OR_EQUAL -> 0b110;
            default -> throw new IllegalArgumentException("not a comparison: " + kind);
        };
    }

    private static IntUnaryOperator order(ColumnVector left, ColumnVector right) {
        if (left.type().equals(right.type())) {
            if (left instanceof BytesVector one && right instanceof BytesVector other) {
                return row -> Arrays.compareUnsigned(
                        one.data(), one.start(row), one.end(row), other.data(), other.start(row), other.end(row));
            }
            long[] leftKeys = keys(left);
            long[] rightKeys = keys(right);
            return row -> Long.compare(leftKeys[row], rightKeys[row]);
        }
        return row -> {
            Value one = left.value(row);
            Value other = right.value(row);
            return one == null || other == null
                    ? 0
                    : NumberLine.place(left.type(), one).compareTo(NumberLine.place(right.type(), other));
        };
    }

    private static long[] keys(ColumnVector vector) {
        return vector instanceof DoubleVector doubles ? Membership.keys(doubles) : ((LongVector) vector).values();
    }
}
