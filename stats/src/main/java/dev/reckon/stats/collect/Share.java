package dev.reckon.stats.collect;

/**
 * What a collector is to see. Where it is one of many whose summaries will be merged, it can sample less.
 *
 * @param pieces about how many like it there are
 * @param expectedRows about how many rows it will get, or 0 if that is unknown
 */
public record Share(int pieces, long expectedRows) {
    /** All of some rows, of unknown number. */
    public static final Share WHOLE = new Share(1, 0);

    private static final int MOST_SAMPLED_ROWS = 1 << 15;
    private static final int FEWEST_SAMPLED_ROWS = 1 << 12;
    private static final int SAMPLED_ROWS_PER_SKETCH_ENTRY = 4;
    private static final int MOST_SKETCH_ENTRIES = 4096;

    /** At least half as many are sampled in the end. */
    int sampledRows() {
        return Math.max(FEWEST_SAMPLED_ROWS, MOST_SAMPLED_ROWS / Integer.highestOneBit(pieces));
    }

    int sketchEntries() {
        return Math.min(MOST_SKETCH_ENTRIES, sampledRows() / SAMPLED_ROWS_PER_SKETCH_ENTRY);
    }
}
