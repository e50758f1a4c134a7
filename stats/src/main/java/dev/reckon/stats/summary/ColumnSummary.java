package dev.reckon.stats.summary;

import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.summary.Histogram.Resolution;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** All that is kept of some rows of one column. */
public final class ColumnSummary {
    private final Tally tally;
    private final Histogram histogram;
    /** Of the values but NaN. It comes from a finer sketch than the one that is stored. */
    private final double distinct;
    /** Null while the histogram is exact, as that holds the values themselves. */
    private final @Nullable DistinctSketch sketch;

    private ColumnSummary(Tally tally, Histogram histogram, double distinct, @Nullable DistinctSketch sketch) {
        this.tally = tally;
        this.histogram = histogram;
        this.distinct = distinct;
        this.sketch = sketch;
    }

    /** A column whose values were each counted. */
    public static ColumnSummary counted(Tally tally, Histogram exact) {
        return new ColumnSummary(tally, exact, exact.size(), null).reduced(Resolution.WORKING);
    }

    /** A column with too many values for that. */
    public static ColumnSummary sketched(Tally tally, Histogram histogram, DistinctSketch sketch, long distinct) {
        return new ColumnSummary(tally, histogram, possible((double) distinct, tally), sketch)
                .reduced(Resolution.WORKING);
    }

    /** The whole summary, where a tally has but one value. */
    static Optional<ColumnSummary> ofOneValue(Tally tally) {
        if (!tally.hasOneValue()) {
            return Optional.empty();
        }
        Histogram.Builder counts = new Histogram.Builder();
        counts.addPoint(tally.bounds().orElseThrow().min(), (double) tally.values());
        return Optional.of(counted(tally, counts.build(true)));
    }

    /** The column of some rows, each of which is like the one row of this column. */
    public ColumnSummary repeated(long rows) {
        Tally all = new Tally(
                tally.type(),
                tally.values() * rows,
                tally.nans() * rows,
                tally.nulls() * rows,
                tally.bytes() * rows,
                tally.bounds().filter(_ -> rows > 0),
                true);
        Histogram.Builder counts = new Histogram.Builder();
        if (all.values() > 0) {
            counts.addPoint(histogram.points()[0], (double) rows);
        }
        return counted(all, counts.build(true));
    }

    public Tally tally() {
        return tally;
    }

    /** The figures for a planner, of one partition. */
    public ColumnEstimates estimates() {
        return estimates(tally.sorted());
    }

    ColumnEstimates estimates(boolean ascending) {
        ValueType type = tally.type();
        long notNull = tally.values() + tally.nans();
        OptionalDouble nullFraction = OptionalDouble.of((double) tally.nulls() / Math.max(1, tally.rows()));
        if (type.kind() == Kind.OPAQUE) {
            return ColumnEstimates.declared(type, nullFraction, OptionalDouble.empty(), Optional.empty());
        }
        return new ColumnEstimates(
                type,
                nullFraction,
                OptionalDouble.of(distinct + Long.signum(tally.nans())),
                notNull == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) tally.bytes() / notNull),
                tally.bounds(),
                notNull == 0 ? Optional.empty() : Optional.of(Distributions.of(histogram, tally, distinct)),
                sketch() instanceof DistinctSketch.Theta theta ? Optional.of(theta.sketch()) : Optional.empty(),
                ascending);
    }

    /** Of several partitions. */
    static ColumnSummary union(List<ColumnSummary> parts) {
        return merge(
                parts.stream().map(ColumnSummary::tally).reduce(Tally::beside).orElseThrow(), parts);
    }

    /** With the rows that come next in the same partition. */
    ColumnSummary followedBy(ColumnSummary next) {
        return merge(tally.followedBy(next.tally), List.of(this, next));
    }

    /**
     * Of many partitions, from their joint tally and the summaries of a few. The distinct count is taken to go on
     * growing by the power of the rows by which it grew from one of those to all of them.
     */
    static ColumnSummary extrapolate(Tally all, List<ColumnSummary> some) {
        ColumnSummary seen = union(some);
        if (seen.tally.values() == 0) {
            return new ColumnSummary(all, seen.histogram, Math.sqrt((double) all.values()), seen.sketch());
        }
        double meanDistinct =
                some.stream().mapToDouble(part -> part.distinct).average().orElseThrow();
        double growth = Math.log(seen.distinct / meanDistinct) / Math.log(some.size());
        double distinct = seen.distinct * Math.pow((double) all.values() / seen.tally.values(), growth);
        return new ColumnSummary(all, seen.histogram, possible(distinct, all), seen.sketch());
    }

    private static ColumnSummary merge(Tally tally, List<ColumnSummary> parts) {
        Histogram histogram =
                Histogram.merge(parts.stream().map(part -> part.histogram).toList());
        if (histogram.exact()) {
            return counted(tally, histogram);
        }
        DistinctSketch sketch = DistinctSketch.union(
                tally.type(), parts.stream().map(ColumnSummary::sketch).toList());
        double sum = parts.stream().mapToDouble(part -> part.distinct).sum();
        double largest = parts.stream().mapToDouble(part -> part.distinct).max().orElseThrow();
        double distinct = rangesAreApart(parts) ? sum : Math.clamp(sketch.estimate(), Math.min(largest, sum), sum);
        return new ColumnSummary(tally, histogram, possible(distinct, tally), sketch).reduced(Resolution.WORKING);
    }

    /** Then the parts' counts add up, which is closer than their union. Wide ranges may touch. */
    private static boolean rangesAreApart(List<ColumnSummary> parts) {
        List<ColumnSummary> ascending = parts.stream()
                .filter(part -> part.tally.bounds().isPresent())
                .sorted(Comparator.comparing(part -> part.bounds().min()))
                .toList();
        for (int i = 1; i < ascending.size(); i++) {
            ColumnSummary next = ascending.get(i);
            int order =
                    ascending.get(i - 1).bounds().max().compareTo(next.bounds().min());
            if (order > 0 || (order == 0 && next.histogram.exact())) {
                return false;
            }
        }
        return true;
    }

    /** No more than there are rows, or whole numbers between the bounds. */
    private static double possible(double distinct, Tally tally) {
        double most = (double) tally.values();
        if (tally.bounds().orElse(null) instanceof Bounds(Value.OfLong(long min), Value.OfLong(long max))
                && max - min >= 0) {
            most = Math.min(most, (double) (max - min) + 1);
        }
        return Math.clamp(Math.rint(distinct), Math.min(1, most), most);
    }

    private Bounds bounds() {
        return tally.bounds().orElseThrow();
    }

    private DistinctSketch sketch() {
        return sketch != null ? sketch : DistinctSketch.of(tally.type(), histogram.points());
    }

    private ColumnSummary reduced(Resolution resolution) {
        Histogram reduced = histogram.reduced(tally.type().kind(), resolution, distinct);
        return reduced == histogram ? this : new ColumnSummary(tally, reduced, distinct, sketch());
    }

    /** The tally comes first, so that it can be read alone. */
    byte[] toStoredBytes() {
        ColumnSummary stored = reduced(Resolution.STORED);
        Encoder out = new Encoder();
        tally.write(out);
        stored.histogram.write(out);
        if (!stored.histogram.exact()) {
            out.unsigned((long) distinct);
            out.bytes(stored.sketch().toStoredBytes());
        }
        return out.toByteArray();
    }

    static ColumnSummary read(Decoder in, ValueType type) {
        Tally tally = Tally.read(in, type);
        Histogram histogram = Histogram.read(in, type.layout());
        return histogram.exact()
                ? new ColumnSummary(tally, histogram, histogram.size(), null)
                : new ColumnSummary(tally, histogram, (double) in.unsigned(), DistinctSketch.wrap(type, in.view()));
    }
}
