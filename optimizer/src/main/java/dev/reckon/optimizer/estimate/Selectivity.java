package dev.reckon.optimizer.estimate;

import com.google.common.base.Preconditions;

/** The shares of rows for which a condition is TRUE and NULL. Each is in [0, 1], and their sum is at most 1. */
public record Selectivity(double trueFraction, double nullFraction) {
    static final Selectivity TRUE = new Selectivity(1, 0);
    static final Selectivity FALSE = new Selectivity(0, 0);
    static final Selectivity NULL = new Selectivity(0, 1);

    /** Takes up rounding errors. */
    public Selectivity {
        Preconditions.checkArgument(!Double.isNaN(trueFraction + nullFraction), "a fraction is never NaN");
        nullFraction = Math.clamp(nullFraction, 0, 1);
        trueFraction = Math.clamp(trueFraction, 0, 1 - nullFraction);
    }

    /** A condition that is NULL for some rows, and TRUE for a share of the others. */
    static Selectivity ofKnownRows(double share, double nullFraction) {
        return new Selectivity(share * (1 - nullFraction), nullFraction);
    }

    /** The share of rows for which the condition is FALSE. */
    public double falseFraction() {
        return Math.max(0, 1 - trueFraction - nullFraction);
    }

    Selectivity not() {
        return new Selectivity(falseFraction(), nullFraction);
    }

    Selectivity and(Selectivity other) {
        double both = trueFraction * other.trueFraction;
        return new Selectivity(both, (trueFraction + nullFraction) * (other.trueFraction + other.nullFraction) - both);
    }

    Selectivity or(Selectivity other) {
        // Not 1 - (1 - a)(1 - b), which rounds the small fractions of joins to 0.
        double either = trueFraction + other.trueFraction - trueFraction * other.trueFraction;
        return new Selectivity(
                either,
                nullFraction * (other.falseFraction() + other.nullFraction) + other.nullFraction * falseFraction());
    }

    Selectivity isTrue() {
        return new Selectivity(trueFraction, 0);
    }
}
