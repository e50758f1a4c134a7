package dev.reckon.optimizer.estimate;

/** How many different values turn up among some rows, when nothing ties the rows to the values. */
final class Chance {
    private Chance() {}

    /** That at least one of several tries succeeds. */
    static double ofAny(double each, double tries) {
        return each >= 1 ? 1 : -Math.expm1(tries * Math.log1p(-each));
    }

    /** The values that are left when each row is kept with some chance. */
    static double valuesLeft(double values, double rows, double kept) {
        return values <= 0 ? 0 : values * ofAny(kept, Math.max(1, rows / values));
    }

    /** The values that are drawn at least once. */
    static double valuesDrawn(double values, double draws) {
        return values <= 1 ? values : values * ofAny(1 / values, draws);
    }

    /** A product of counts, which stays finite however many there are. */
    static double product(double count, double other) {
        return Math.min(count * other, RowEstimate.MAX_ROWS);
    }
}
