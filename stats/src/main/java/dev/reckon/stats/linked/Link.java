package dev.reckon.stats.linked;

import java.util.List;

/**
 * Ties a table's sample to a key domain. The domain tracks some of its keys, numbered alike in all of its links: first
 * the <em>kept</em> keys, which are a weighted sample of the domain, and then the other keys that a sampled row holds.
 *
 * @param domain equal in two links exactly when their keys are numbered alike
 * @param columns the key's columns, in the same order throughout the domain
 * @param keptChances the chance that each kept key had of being kept
 * @param counts the rows of the whole table that hold each tracked key
 * @param strata groups the tracked keys by what this table's rows of them look like
 * @param keys the key of each sampled row, or {@link #NULL_KEY}
 * @param chances the chance of each sampled row in this link's draw
 */
@SuppressWarnings("ArrayRecordComponent") // open for tight loops
public record Link(
        long domain,
        List<String> columns,
        float[] keptChances,
        float[] counts,
        Strata strata,
        int[] keys,
        float[] chances) {
    /** The key of a row with a NULL in a key column. */
    public static final int NULL_KEY = -1;

    /** Two rows are the fewest that show how alike a key's rows are. */
    private static final double ROWS_TOGETHER = 2;

    /**
     * A link draws a light key's rows together or not at all, so that the rows of one key meet across tables. This is
     * the share of its rows that such a key gives when it is drawn.
     */
    public static double drawnTogether(double count) {
        return Math.min(1, ROWS_TOGETHER / count);
    }

    void writeTo(Packer out) {
        out.number(domain).strings(columns).floats(keptChances).counts(counts);
        out.ints(strata.parents()).bytes(strata.leaves()).ints(keys).floats(chances);
    }

    static Link read(Unpacker in) {
        return new Link(
                in.number(),
                in.strings(),
                in.floats(),
                in.counts(),
                new Strata(in.ints(), in.bytes()),
                in.ints(),
                in.floats());
    }
}
