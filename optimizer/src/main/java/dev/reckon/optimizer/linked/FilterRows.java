package dev.reckon.optimizer.linked;

import dev.reckon.optimizer.linked.SampledRelation.Difficulty;

/**
 * Estimates a filtered table. The formulas know each column better than the sample does, but take the columns to be
 * independent and guess at what they cannot read. So the sample corrects them for each, where it has the evidence.
 */
final class FilterRows {
    private static final double BEYOND_LUCK = 2;

    private FilterRows() {}

    /** The rows of a relation, given the formulas' estimate. */
    static double of(SampledRelation relation, double byFormula) {
        IndexedSample sample = relation.sample();
        Hits passing = Hits.of(relation.passing(), sample);
        Hits all = sample.allRows();
        boolean unknown = relation.difficulty() == Difficulty.UNKNOWN;
        boolean whole = !(all.unseen() > 0);
        if (whole && !unknown) {
            return passing.rows();
        }
        double independent = all.rows();
        double variance = 0;
        boolean eachSeen = true;
        for (long[] condition : relation.conditions()) {
            Hits hits = Hits.of(condition, sample);
            double unit = whole ? 1 : hits.unit(all);
            double share = Math.max(hits.rows(), unit / 2) / all.rows();
            independent *= share;
            variance += Math.max(0, 1 - share) * unit / (share * all.rows());
            eachSeen &= hits.unseen() > 0;
        }
        if (whole) {
            return byFormula * passing.rows() / independent;
        }
        double unit = passing.unit(all);
        double estimate = byFormula;
        if (relation.difficulty() == Difficulty.COMPUTED && variance > 0 && (eachSeen || byFormula > independent)) {
            estimate *= Evidence.correction(1 / variance, byFormula / independent / variance);
        }
        if (relation.conditions().size() > 1) {
            // The formulas know some correlations, such as a year's with a calendar's key. None may count twice.
            boolean correlated = relation.difficulty() == Difficulty.PLAIN && byFormula > BEYOND_LUCK * independent;
            double expected = (eachSeen || unknown) && !correlated ? independent : estimate;
            estimate *= Evidence.correction(passing.rows() / unit, expected / unit);
        }
        return unknown ? estimate : Math.clamp(estimate, passing.seen(), all.rows());
    }
}
