package dev.reckon.optimizer.linked;

/** Weighs what a sample shows against what was expected of it. Both are counted in hits: rows of equal weight. */
final class Evidence {
    private static final double PRIOR_ODDS_OF_LUCK = 2;

    /** About ln 2: with so many hits to expect, none is as likely as some. */
    private static final double PRIOR_HITS = 0.7;

    private Evidence() {}

    /**
     * The factor by which to correct an expectation that is often exactly right, as independence is, and otherwise may
     * be far off. It stays near 1 until luck no longer explains the difference, and then follows the sample.
     */
    static double correction(double observed, double expected) {
        if (!(expected > 0)) {
            return 1;
        }
        double surprise = (observed > 0 ? observed * Math.log(observed / expected) : 0) - (observed - expected);
        double oddsOfLuck = Math.exp(-surprise) * Math.sqrt(1 + expected) * PRIOR_ODDS_OF_LUCK;
        return Math.pow(update(observed, expected), 1 / (1 + oddsOfLuck));
    }

    /** The factor by which to correct an expectation that is only a rough guess. */
    static double update(double observed, double expected) {

        return (observed + PRIOR_HITS) / (expected + PRIOR_HITS);
    }
}
