package dev.reckon.optimizer.estimate;

import com.google.common.base.Preconditions;

/**
 * An expected number of rows, and what it rests on. It is at most {@link #MAX_ROWS}, and at least 1 unless it is a
 * fact: a zero would make every plan above it look free.
 */
public record RowEstimate(double rows, Source source) {
    /** The largest estimate. The product of two, and any cost made from it, is still a finite double. */
    public static final double MAX_ROWS = 1e100;

    /** What an estimate rests on. */
    public enum Source {
        /** Row counts and column statistics, through the formulas. */
        FORMULA,
        /** Samples kept with the statistics. */
        SAMPLE,
        /** A sampling query that ran while planning. */
        PROBE,
        /** The measured size of the same sub-plan in an earlier run. */
        HISTORY,
        /** The plan itself, as with VALUES or an aggregate without keys. */
        FACT
    }

    /** Brings the rows within their limits. */
    public RowEstimate {
        Preconditions.checkArgument(!Double.isNaN(rows), "an estimate is never NaN");
        rows = Math.clamp(rows, source == Source.FACT ? 0 : 1, MAX_ROWS);
    }

    /** An estimate from the formulas. */
    public static RowEstimate formula(double rows) {
        return new RowEstimate(rows, Source.FORMULA);
    }

    /** The smaller of this and a limit. */
    public RowEstimate atMost(RowEstimate limit) {
        return rows <= limit.rows ? this : limit.times(1);
    }

    /** A multiple of this. No multiple of a fact is itself proven, unless there were no rows. */
    public RowEstimate times(double factor) {
        return isEmpty() ? this : new RowEstimate(rows * factor, source == Source.FACT ? Source.FORMULA : source);
    }

    /** Whether there are certainly no rows. */
    public boolean isEmpty() {
        return rows == 0;
    }
}
