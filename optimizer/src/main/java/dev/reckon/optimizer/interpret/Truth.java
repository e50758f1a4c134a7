package dev.reckon.optimizer.interpret;

import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.LongVector;
import java.util.Arrays;

/**
 * The outcome of a condition on each row, as bit sets laid out like a vector's NULLs. No row is in two of them; a row
 * in none is false. The arrays may be shared, and must not be changed.
 */
@SuppressWarnings("ArrayRecordComponent") // open for tight loops, like the vectors
public record Truth(int rows, long[] trues, long[] nulls, long[] failures) {
    /** True where a test matched, unless the row is NULL or failed. */
    static Truth of(int rows, long[] matches, long[] nulls, long[] failures) {
        long[] trulyNull = Masks.minus(Masks.and(Masks.all(rows), nulls), failures);
        return new Truth(rows, Masks.minus(Masks.minus(matches, trulyNull), failures), trulyNull, failures);
    }

    static Truth failed(int rows) {
        return new Truth(rows, Masks.none(rows), Masks.none(rows), Masks.all(rows));
    }

    public boolean isTrue(int row) {
        return Masks.has(trues, row);
    }

    public boolean isNull(int row) {
        return Masks.has(nulls, row);
    }

    public boolean hasFailed(int row) {
        return Masks.has(failures, row);
    }

    long[] falses() {
        long[] falses = Masks.all(rows);
        for (int i = 0; i < falses.length; i++) {
            falses[i] &= ~(trues[i] | nulls[i] | failures[i]);
        }
        return falses;
    }

    Truth not() {
        return new Truth(rows, falses(), nulls, failures);
    }

    /** This condition {@code IS TRUE}. */
    Truth nullAsFalse() {
        return new Truth(rows, trues, Masks.none(rows), failures);
    }

    Truth or(Truth other) {
        return of(rows, Masks.none(rows), Masks.or(nulls, other.nulls), Masks.or(failures, other.failures))
                .trueAt(Masks.or(trues, other.trues));
    }

    Truth and(Truth other) {
        return not().or(other.not()).not();
    }

    private Truth trueAt(long[] decided) {
        return new Truth(rows, decided, Masks.minus(nulls, decided), Masks.minus(failures, decided));
    }

    Evaluated toValues() {
        long[] values = new long[rows];
        Arrays.setAll(values, row -> isTrue(row) ? 1 : 0);
        return new Evaluated(new LongVector(ValueType.BOOLEAN, rows, values, Masks.or(nulls, failures)), failures);
    }
}
