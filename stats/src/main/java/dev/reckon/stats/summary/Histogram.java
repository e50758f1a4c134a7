package dev.reckon.stats.summary;

import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Frequent values and quantiles in one mergeable form: ascending points, each with the rows known to equal it and the
 * other rows since the point before. A point that only marks a quantile has no rows of its own. NaN is left out.
 *
 * @param exact the points are all the values, with their true counts
 */
public record Histogram(Value[] points, double[] equal, double[] gapBefore, boolean exact) {
    /** How much of a histogram is kept. */
    record Resolution(int gaps, int frequentValues, int exactValues, int exactBytes) {
        /** While the parts of one partition are still to be joined. */
        static final Resolution WORKING = new Resolution(1024, 512, 4096, 1 << 17);

        static final Resolution STORED = new Resolution(320, 256, 1024, 1 << 13);
    }

    /** How many times the mean count makes a value frequent. */
    private static final int FREQUENT_MULTIPLE = 2;

    private static final int LONGEST_FREQUENT_VALUE = 200;
    private static final int SHORTEST_QUANTILE = 12;
    private static final int LONGEST_CODE_POINT = 4;

    /** Takes points in ascending order. */
    public static final class Builder {
        private final List<Value> points = new ArrayList<>();
        private final DoubleArrayList equal = new DoubleArrayList();
        private final DoubleArrayList gapBefore = new DoubleArrayList();
        private double pending;

        /** Rows that lie before the next point; as none can lie before the first, those go after it. */
        public void addGap(double rows) {
            pending += rows;
        }

        public void addPoint(Value point, double rows) {
            boolean first = points.isEmpty();
            points.add(point);
            equal.add(rows);
            gapBefore.add(first ? 0 : pending);
            pending = first ? pending : 0;
        }

        public Histogram build(boolean exact) {
            double[] equalRows = equal.toDoubleArray();
            if (equalRows.length > 0) {
                equalRows[equalRows.length - 1] += pending;
            }
            return new Histogram(points.toArray(Value[]::new), equalRows, gapBefore.toDoubleArray(), exact);
        }
    }

    /** Each part's gaps are spread evenly over the gaps into which the other parts' points divide them. */
    public static Histogram merge(List<Histogram> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        int half = parts.size() / 2;
        return parts.isEmpty()
                ? new Builder().build(true)
                : merge(parts.subList(0, half)).plus(merge(parts.subList(half, parts.size())));
    }

    private Histogram plus(Histogram other) {
        Value[] merged = new Value[size() + other.size()];
        int[] mine = new int[size()];
        int[] theirs = new int[other.size()];
        int count = 0;
        for (int i = 0, j = 0; i < mine.length || j < theirs.length; count++) {
            int order = i == mine.length ? 1 : j == theirs.length ? -1 : points[i].compareTo(other.points[j]);
            merged[count] = order <= 0 ? points[i] : other.points[j];
            if (order <= 0) {
                mine[i++] = count;
            }
            if (order >= 0) {
                theirs[j++] = count;
            }
        }
        Histogram sum =
                new Histogram(Arrays.copyOf(merged, count), new double[count], new double[count], exact && other.exact);
        spreadOver(sum, mine);
        other.spreadOver(sum, theirs);
        return sum;
    }

    private void spreadOver(Histogram sum, int[] places) {
        for (int i = 0; i < places.length; i++) {
            sum.equal[places[i]] += equal[i];
            if (gapBefore[i] > 0) {
                double share = gapBefore[i] / (places[i] - places[i - 1]);
                for (int place = places[i - 1] + 1; place <= places[i]; place++) {
                    sum.gapBefore[place] += share;
                }
            }
        }
    }

    public double rows() {
        double rows = 0;
        for (int i = 0; i < size(); i++) {
            rows += equal[i] + gapBefore[i];
        }
        return rows;
    }

    int size() {
        return points.length;
    }

    /** Keeps the ends, the frequent values, and enough other points that no gap holds much more than its share. */
    Histogram reduced(Kind kind, Resolution resolution, double distinct) {
        if (size() == 0 || (exact && size() <= resolution.exactValues() && bytes() <= resolution.exactBytes())) {
            return this;
        }
        double rows = rows();
        double widestGap = rows / resolution.gaps();
        double frequent = frequentFrom(Math.min(widestGap, FREQUENT_MULTIPLE * rows / distinct), resolution);
        Builder kept = new Builder();
        for (int i = 0; i < size(); i++) {
            kept.addGap(gapBefore[i]);
            if (equal[i] >= frequent && (width(points[i]) <= LONGEST_FREQUENT_VALUE || equal[i] >= rows / 16)) {
                kept.addPoint(points[i], equal[i]);
                continue;
            }
            kept.addGap(equal[i]);
            if (i == 0 || i == size() - 1 || kept.pending >= widestGap) {
                kept.addPoint(quantileMark(kind, i, kept.points), 0);
            }
        }
        return kept.build(false);
    }

    /** Raises a least count until few enough points reach it. */
    private double frequentFrom(double least, Resolution resolution) {
        double[] counts =
                Arrays.stream(equal).filter(count -> count >= least).sorted().toArray();
        int surplus = counts.length - resolution.frequentValues();
        return surplus <= 0 ? least : Math.nextUp(counts[surplus - 1]);
    }

    /** A quantile needs only enough of a string to stay above the last point. */
    private Value quantileMark(Kind kind, int index, List<Value> earlier) {
        if (!(points[index] instanceof Value.OfBytes(byte[] bytes))) {
            return points[index];
        }
        Value neighbour = earlier.isEmpty() ? points[Math.min(index + 1, size() - 1)] : earlier.getLast();
        int shared = ShortValues.sharedPrefix(((Value.OfBytes) neighbour).bytes(), bytes);
        return ShortValues.atMost(kind, points[index], Math.max(SHORTEST_QUANTILE, shared + LONGEST_CODE_POINT));
    }

    private long bytes() {
        return Arrays.stream(points).mapToLong(Histogram::width).sum();
    }

    private static int width(Value value) {
        return value instanceof Value.OfBytes(byte[] bytes) ? bytes.length : Long.BYTES;
    }

    void write(Encoder out) {
        out.flag(exact);
        ValueCoding.write(out, points);
        for (int i = 0; i < size(); i++) {
            out.unsigned(Math.round(equal[i]));
            if (!exact) {
                out.unsigned(Math.round(gapBefore[i]));
            }
        }
    }

    static Histogram read(Decoder in, Kind.Layout layout) {
        boolean exact = in.flag();
        Value[] points = ValueCoding.read(in, layout);
        double[] equal = new double[points.length];
        double[] gapBefore = new double[points.length];
        for (int i = 0; i < points.length; i++) {
            equal[i] = (double) in.unsigned();
            gapBefore[i] = exact ? 0 : (double) in.unsigned();
        }
        return new Histogram(points, equal, gapBefore, exact);
    }
}
