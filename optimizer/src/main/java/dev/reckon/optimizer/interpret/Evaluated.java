package dev.reckon.optimizer.interpret;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.Arrays;

/**
 * The value of an expression on each row.
 *
 * @param vector in the {@link dev.reckon.optimizer.interpret.range.ValueTypes#of value type} of the expression
 * @param failures a bit for each row that failed; the vector has NULL there
 */
@SuppressWarnings("ArrayRecordComponent") // open for tight loops, like the vectors
public record Evaluated(ColumnVector vector, long[] failures) {
    static Evaluated of(ColumnVector vector) {
        return new Evaluated(vector, Masks.none(vector.size()));
    }

    static Evaluated constant(ValueType type, int rows, Value value) {
        return of(repeat(type, rows, value, Masks.none(rows)));
    }

    static Evaluated allNull(ValueType type, int rows) {
        long[] all = Masks.all(rows);
        return of(
                switch (type.layout()) {
                    case LONG -> repeat(type, rows, Value.of(0L), all);
                    case DOUBLE -> repeat(type, rows, Value.of(0.0), all);
                    case BYTES -> repeat(type, rows, Value.of(""), all);
                    case NONE -> new OpaqueVector(rows, all);
                });
    }

    static Evaluated failed(ValueType type, int rows) {
        return new Evaluated(allNull(type, rows).vector, Masks.all(rows));
    }

    private static ColumnVector repeat(ValueType type, int rows, Value value, long[] nulls) {
        return switch (value) {
            case Value.OfLong(long number) -> {
                long[] values = new long[rows];
                Arrays.fill(values, number);
                yield new LongVector(type, rows, values, nulls);
            }
            case Value.OfDouble(double number) -> {
                double[] values = new double[rows];
                Arrays.fill(values, number);
                yield new DoubleVector(rows, values, nulls);
            }
            case Value.OfBytes(byte[] bytes) ->
                new BytesVector(type, rows, bytes, new int[] {0, bytes.length}, new int[rows], nulls);
        };
    }

    public boolean hasFailed(int row) {
        return Masks.has(failures, row);
    }

    /** The outcome of a test of these values, from the rows on which it matched. */
    Truth where(long[] matches) {
        return Truth.of(vector.size(), matches, vector.nulls(), failures);
    }

    /** This expression {@code IS NULL}. */
    Truth isNull() {
        int rows = vector.size();
        return Truth.of(rows, Masks.and(Masks.all(rows), vector.nulls()), Masks.none(rows), failures);
    }
}
