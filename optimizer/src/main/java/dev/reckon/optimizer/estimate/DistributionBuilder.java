package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Distribution}s of columns that no statistics describe. */
final class DistributionBuilder {
    private static final int BELL_STEPS_A_SIDE = 18;
    private static final double BELL_STEP = 0.25;

    private final ValueType type;
    private final List<Value> points = new ArrayList<>();
    private final DoubleArrayList equal = new DoubleArrayList();
    private final DoubleArrayList gapBefore = new DoubleArrayList();
    private double pendingGap;
    private double total;

    /** A value that stands for a share of a column's rows. */
    record Weighted(Value value, double weight) {}

    DistributionBuilder(ValueType type) {
        this.type = type;
    }

    /** Adds rows between the last point and the next. */
    DistributionBuilder gap(double weight) {
        pendingGap += Math.max(0, weight);
        return this;
    }

    /** Adds rows that equal a value, which is not below the last. */
    DistributionBuilder point(Value value, double weight) {
        int last = points.size() - 1;
        if (last >= 0 && points.get(last).equals(value)) {
            equal.set(last, equal.getDouble(last) + pendingGap + weight);
        } else {
            boolean hasRoom = last >= 0
                    && !(value instanceof Value.OfLong(long next)
                            && points.get(last).equals(Value.of(next - 1)));
            points.add(value);
            equal.add(hasRoom ? weight : weight + pendingGap);
            gapBefore.add(hasRoom ? pendingGap : 0);
        }
        total += pendingGap + weight;
        pendingGap = 0;
        return this;
    }

    /** Null if there are no rows. */
    @Nullable
    Distribution build(double distinct) {
        return total > 0
                ? new Distribution(
                        type, points.toArray(Value[]::new), equal.toDoubleArray(), gapBefore.toDoubleArray(), distinct)
                : null;
    }

    /** Values spread evenly over a list, or from the low end of a set to the high; null if it lacks an end. */
    static @Nullable Distribution uniform(ValueType type, ValueSet values, double distinct) {
        Value low = values.low();
        Value high = values.high();
        if (low == null || high == null) {
            return null;
        }
        Distribution hull = uniform(type, new Bounds(low, high), distinct);
        return hull == null || values.rangeCount() == 1 ? hull : Distributions.within(hull, values.ranges(), distinct);
    }

    static @Nullable Distribution uniform(ValueType type, Bounds bounds, double distinct) {
        double count = Math.max(2, distinct);
        return new DistributionBuilder(type)
                .point(bounds.min(), 1)
                .gap(count - 2)
                .point(bounds.max(), 1)
                .build(count);
    }

    /** The same values, with none more frequent than some fraction. */
    static @Nullable Distribution capped(Distribution values, double most) {
        DistributionBuilder flatter = new DistributionBuilder(values.type());
        double gapScale = values.fractionInGaps() == 0
                ? 0
                : Math.min(1, most * values.distinctInGaps() / values.fractionInGaps());
        for (int i = 0; i < values.size(); i++) {
            flatter.gap(values.fractionInGapBefore(i) * gapScale)
                    .point(values.point(i), Math.min(most, values.fractionAt(i)));
        }
        return flatter.build(values.size() + values.distinctInGaps());
    }

    /**
     * The distribution of which some values are a sample. Unless they are nearly all the values there are, one that
     * was seen once stands for its neighbours too.
     */
    static @Nullable Distribution fromSample(ValueType type, List<Weighted> sample, double distinct) {
        List<Weighted> sorted =
                sample.stream().sorted(Comparator.comparing(Weighted::value)).toList();
        boolean complete = sorted.stream().map(Weighted::value).distinct().count() >= distinct;
        double rareWeight = sorted.stream().mapToDouble(Weighted::weight).sum() / Math.max(1, distinct);
        DistributionBuilder spread = new DistributionBuilder(type);
        for (int i = 0; i < sorted.size(); i++) {
            Weighted seen = sorted.get(i);
            boolean isLast = i == sorted.size() - 1;
            boolean repeated = (i > 0 && sorted.get(i - 1).value().equals(seen.value()))
                    || (!isLast && sorted.get(i + 1).value().equals(seen.value()));
            double others = complete || repeated ? 0 : Math.max(0, seen.weight() - rareWeight);
            double before = i == 0 ? 0 : isLast ? others : others / 2;
            spread.gap(before).point(seen.value(), seen.weight() - others).gap(others - before);
        }
        return spread.build(distinct);
    }

    /** A normal distribution, or a log-normal one for positive values that vary by more than their mean. */
    static @Nullable Distribution bell(ValueType type, Distributions.Moments moments, double least, double distinct) {
        double mean = moments.mean();
        double deviation = Math.sqrt(moments.variance());
        boolean skewed = least >= 0 && mean > 0 && deviation > mean;
        double logVariance = skewed ? Math.min(50, Math.log1p(Math.pow(deviation / mean, 2))) : 0;
        List<Weighted> sample = new ArrayList<>();
        for (int step = -BELL_STEPS_A_SIDE; step <= BELL_STEPS_A_SIDE; step++) {
            double z = step * BELL_STEP;
            double number =
                    skewed ? mean * Math.exp(z * Math.sqrt(logVariance) - logVariance / 2) : mean + z * deviation;
            sample.add(new Weighted(Numbers.toValue(type, Math.max(least, number)), Math.exp(-z * z / 2)));
        }
        return fromSample(type, sample, distinct);
    }

    /** Several distributions of one type together, each with a weight. */
    static @Nullable Distribution mixture(List<Distribution> parts, List<Double> weights, double distinct) {
        TreeSet<Value> points = new TreeSet<>();
        parts.forEach(
                part -> IntStream.range(0, part.size()).mapToObj(part::point).forEach(points::add));
        // Thinned out, so that a union of thousands of inputs stays linear.
        int stride = 1 + (int) ((long) points.size() * parts.size() / 65_536);
        DistributionBuilder mixed = new DistributionBuilder(parts.getFirst().type());
        double passed = 0;
        int index = 0;
        for (Value point : points) {
            if (index++ % stride != 0 && index < points.size()) {
                continue;
            }
            double below = 0;
            double through = 0;
            for (int i = 0; i < parts.size(); i++) {
                below += weights.get(i) * parts.get(i).fractionBelow(point, false);
                through += weights.get(i) * parts.get(i).fractionBelow(point, true);
            }
            mixed.gap(below - passed).point(point, Math.max(0, through - below));
            passed = through;
        }
        return mixed.build(distinct);
    }
}
