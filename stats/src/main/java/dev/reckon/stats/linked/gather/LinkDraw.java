package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.domain.KeyColumns;
import it.unimi.dsi.fastutil.longs.Long2DoubleMaps;
import java.io.Serializable;
import java.util.function.IntToDoubleFunction;

/**
 * Draws a table's rows by one of its keys. Rows of heavy keys are favoured, and a light key is drawn by the same lot in
 * every table, so that the samples join.
 *
 * @param intensities by the key's level: a row's chance is its intensity times the sample's threshold, up to 1
 */
@SuppressWarnings("ArrayRecordComponent") // open for tight loops
record LinkDraw(KeyColumns key, KeyWeights weights, Frequencies frequencies, float[] intensities)
        implements Serializable {
    /** The part of a referring table's draw that takes no account of weights, which already have such a part for parents. */
    private static final double EVEN_SHARE = 0.3;

    /** A draw that gives about so many rows at a threshold of 1. */
    static LinkDraw of(KeyColumns key, KeyWeights weights, Frequencies frequencies, boolean isParent, double rows) {
        double[] rowsByLevel = rowsByLevel(weights, frequencies, isParent);
        double even = isParent ? 0 : EVEN_SHARE;
        double all = 0;
        double weighted = 0;
        for (int level = 0; level < rowsByLevel.length; level++) {
            all += rowsByLevel[level];
            weighted += rowsByLevel[level] * KeyWeights.weight(level);
        }
        double mean = all == 0 ? 1 : weighted / all;
        IntToDoubleFunction favour = level -> even + (1 - even) * KeyWeights.weight(level) / mean;
        double scale = Quota.scale(rowsByLevel, favour, rows);
        float[] intensities = new float[KeyWeights.LEVELS];
        for (int level = 0; level < intensities.length; level++) {
            intensities[level] = (float) (scale * favour.applyAsDouble(level));
        }
        return new LinkDraw(key, weights, frequencies, intensities);
    }

    private static double[] rowsByLevel(KeyWeights weights, Frequencies frequencies, boolean isParent) {
        double[] rows = new double[KeyWeights.LEVELS];
        if (isParent) {
            weights.levels().values().forEach(level -> rows[level]++);
            rows[0] = Math.max(0, frequencies.otherRows() - weights.levels().size());
        } else {
            Long2DoubleMaps.fastForEach(
                    frequencies.listed(),
                    entry -> rows[weights.level(entry.getLongKey())] += Math.round(entry.getDoubleValue()));
            rows[0] += frequencies.otherRows();
        }
        return rows;
    }

    /**
     * The threshold above which this draw takes a row. As the threshold rises, first the key is drawn, with a few of
     * its rows at once, and later its other rows one by one; the row's chance grows in proportion throughout.
     *
     * @return the rank, or infinity for one that is plainly above a threshold
     */
    double rank(long key, double keyLot, double rowLot, double threshold) {
        double intensity = intensities[weights.level(key)];
        // If the row is drawn with its key, its lot is less than the share that is drawn together.
        if (keyLot * rowLot > threshold * intensity) {
            return Double.POSITIVE_INFINITY;
        }
        double together = Link.drawnTogether(frequencies.of(key));
        return (rowLot < together ? keyLot * together : rowLot) / intensity;
    }

    /** The chance that this draw takes a row of a key. */
    float chance(long key, float threshold) {
        return key == KeyReader.NULL ? 0 : Math.min(1, threshold * intensities[weights.level(key)]);
    }
}
