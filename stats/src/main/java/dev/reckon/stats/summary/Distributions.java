package dev.reckon.stats.summary;

import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import java.util.Arrays;

/** Turns a histogram, which is made for merging, into the {@link Distribution} that a planner reads. */
final class Distributions {
    private Distributions() {}

    /**
     * @param tally of the whole column, which has a row that is not NULL; the histogram may cover only a part
     * @param distinct the number of values other than NaN
     */
    static Distribution of(Histogram histogram, Tally tally, double distinct) {
        Histogram whole = tally.bounds()
                .filter(_ -> !histogram.exact() || histogram.rows() < (double) tally.values())
                .map(bounds -> reaching(histogram, bounds, rowsPerRareValue(histogram, distinct)))
                .orElse(histogram);
        double scale = tally.values() / Math.max(1, whole.rows());
        int size = whole.size() + Long.signum(tally.nans());
        Value[] points = Arrays.copyOf(whole.points(), size);
        double[] equal = new double[size];
        double[] gapBefore = new double[size];
        for (int i = 0; i < whole.size(); i++) {
            equal[i] = whole.equal()[i] * scale;
            gapBefore[i] = whole.gapBefore()[i] * scale;
        }
        giveRowsToQuantiles(points, equal, gapBefore, whole.size(), rowsPerRareValue(whole, distinct) * scale);
        if (tally.nans() > 0) {
            points[size - 1] = Value.of(Double.NaN);
            equal[size - 1] = (double) tally.nans();
        }
        return new Distribution(tally.type(), points, equal, gapBefore, distinct + Long.signum(tally.nans()));
    }

    private static double rowsPerRareValue(Histogram histogram, double distinct) {
        long frequent =
                Arrays.stream(histogram.equal()).filter(rows -> rows > 0).count();
        return Math.max(1, Arrays.stream(histogram.gapBefore()).sum() / Math.max(1, distinct - (double) frequent));
    }

    /** A sample rarely holds the least and the greatest value. The gaps out to them get rows for their ends and for one value more. */
    private static Histogram reaching(Histogram histogram, Bounds bounds, double rowsPerValue) {

        Histogram.Builder wider = new Histogram.Builder();
        Value[] points = histogram.points();
        if (points.length == 0 || bounds.min().compareTo(points[0]) < 0) {
            wider.addPoint(bounds.min(), 0);
            wider.addGap(3 * rowsPerValue);
        }
        for (int i = 0; i < points.length; i++) {
            wider.addGap(histogram.gapBefore()[i]);
            wider.addPoint(points[i], histogram.equal()[i]);
        }
        if (bounds.max().compareTo(points.length == 0 ? bounds.min() : points[points.length - 1]) > 0) {
            wider.addGap(2 * rowsPerValue);
            wider.addPoint(bounds.max(), 0);
        }
        return wider.build(false);
    }

    /** A point that only marks a quantile is a value like those in the gaps, and takes as many rows from its own. */
    private static void giveRowsToQuantiles(
            Value[] points, double[] equal, double[] gapBefore, int size, double rowsPerValue) {

        for (int i = 0; i < size; i++) {
            if (equal[i] == 0) {
                int gap = i == 0 ? Math.min(1, size - 1) : i;
                equal[i] = i > 0 && i < size - 1 ? Math.min(rowsPerValue, gapBefore[gap]) : rowsPerValue;
                gapBefore[gap] = Math.max(0, gapBefore[gap] - equal[i]);
            }
            if (i > 0 && areAdjacent(points[i - 1], points[i])) {
                equal[i] += gapBefore[i];
                gapBefore[i] = 0;
            }
        }
    }

    private static boolean areAdjacent(Value low, Value high) {
        return low instanceof Value.OfLong(long below)
                && high instanceof Value.OfLong(long above)
                && below + 1 == above;
    }
}
