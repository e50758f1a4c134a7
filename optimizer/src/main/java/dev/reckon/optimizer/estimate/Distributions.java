package dev.reckon.optimizer.estimate;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.linq4j.function.Functions;
import org.jspecify.annotations.Nullable;

/** Reads stretches of a {@link Distribution}. */
final class Distributions {
    private Distributions() {}

    /** The mean and variance of a numeric column. */
    record Moments(double mean, double variance) {}

    /** The fraction that lies in a range. */
    static double fraction(Distribution values, Range<Value> range) {
        return Math.max(0, fractionThrough(values, range) - fractionBefore(values, range));
    }

    static double fractionBefore(Distribution values, Range<Value> range) {
        return range.hasLowerBound()
                ? values.fractionBelow(range.lowerEndpoint(), range.lowerBoundType() == BoundType.OPEN)
                : 0;
    }

    static double fractionThrough(Distribution values, Range<Value> range) {
        return range.hasUpperBound()
                ? values.fractionBelow(range.upperEndpoint(), range.upperBoundType() == BoundType.CLOSED)
                : 1;
    }

    /** The fraction in some ranges. A long list of rare values cannot claim more than all the rare values have. */
    static double fraction(Distribution values, List<Range<Value>> ranges) {
        double atPoints = 0;
        double inGaps = 0;
        for (Range<Value> range : ranges) {
            double own = fractionAtPoints(values, range);
            atPoints += own;
            inGaps += fraction(values, range) - own;
        }
        return Math.clamp(atPoints + Math.min(inGaps, values.fractionInGaps()), 0, 1);
    }

    /** The number of different values in a range. */
    static double distinct(Distribution values, Range<Value> range) {
        double fraction = fraction(values, range);
        if (fraction == 0) {
            return 0;
        }
        double rare = values.fractionInGaps() == 0
                ? 0
                : (fraction - fractionAtPoints(values, range)) / values.fractionInGaps() * values.distinctInGaps();
        return Math.max(1, Math.min(endIndex(values, range) - firstIndex(values, range) + rare, Numbers.room(range)));
    }

    /** The part that lies in some ascending ranges, or null if nothing does. */
    static @Nullable Distribution within(Distribution values, List<Range<Value>> ranges, double distinct) {
        DistributionBuilder part = new DistributionBuilder(values.type());
        Range<Value> whole = Range.closed(values.point(0), values.point(values.size() - 1));
        for (Range<Value> wanted : ranges) {
            if (fraction(values, wanted) == 0) {
                continue;
            }
            Range<Value> range = wanted.intersection(whole);
            double passed = fractionBefore(values, range);
            Value low = range.lowerEndpoint();
            part.point(low, range.contains(low) ? values.fractionEqual(low) : 0);
            passed += range.contains(low) ? values.fractionEqual(low) : 0;
            Value high = range.upperEndpoint();
            int first = firstIndex(values, Range.greaterThan(low));
            int end = endIndex(values, Range.lessThan(high));
            for (int i = first; i < end; i++) {
                double gap = i == first
                        ? values.fractionBelow(values.point(i), false) - passed
                        : values.fractionInGapBefore(i);
                part.gap(gap).point(values.point(i), values.fractionAt(i));
                passed += gap + values.fractionAt(i);
            }
            if (!high.equals(low)) {
                part.gap(values.fractionBelow(high, false) - passed)
                        .point(high, range.contains(high) ? values.fractionEqual(high) : 0);
            }
        }
        return part.build(distinct);
    }

    /** The values at so many evenly spaced ranks, ascending. */
    static Value[] quantiles(Distribution values, int count) {
        double[] ranks = new double[count];
        Arrays.setAll(ranks, i -> (i + 0.5) / count);
        return atRanks(values, ranks);
    }

    /** The values below which some ascending fractions lie. */
    static Value[] atRanks(Distribution values, double... ranks) {
        Value[] found = new Value[ranks.length];
        int point = 0;
        double through = values.fractionAt(0);
        for (int i = 0; i < ranks.length; i++) {
            while (through < ranks[i] && point < values.size() - 1) {
                point++;
                through += values.fractionInGapBefore(point) + values.fractionAt(point);
            }
            double shortOfPoint = through - values.fractionAt(point) - ranks[i];
            double gap = values.fractionInGapBefore(point);
            found[i] = shortOfPoint > 0 && gap > 0
                    ? Numbers.between(values.point(point - 1), values.point(point), Math.max(0, 1 - shortOfPoint / gap))
                    : values.point(point);
        }
        return found;
    }

    static Moments moments(Distribution values) {
        double mean = 0;
        double meanSquare = 0;
        double before = 0;
        for (int i = 0; i < values.size(); i++) {
            double at = Numbers.toDouble(values.type(), values.point(i));
            double gap = values.fractionInGapBefore(i);
            mean += values.fractionAt(i) * at + gap * (before + at) / 2;
            meanSquare += values.fractionAt(i) * at * at + gap * (before * before + before * at + at * at) / 3;
            before = at;
        }
        return new Moments(mean, Math.max(0, meanSquare - mean * mean));
    }

    /** The chance that two rows hold the same value. */
    static double collisions(Distribution values) {
        double chance =
                values.fractionInGaps() == 0 ? 0 : Math.pow(values.fractionInGaps(), 2) / values.distinctInGaps();
        for (int i = 0; i < values.size(); i++) {
            chance += values.fractionAt(i) * values.fractionAt(i);
        }
        return chance;
    }

    private static double fractionAtPoints(Distribution values, Range<Value> range) {
        double fraction = 0;
        for (int i = firstIndex(values, range), end = endIndex(values, range); i < end; i++) {
            fraction += values.fractionAt(i);
        }
        return fraction;
    }

    private static int firstIndex(Distribution values, Range<Value> range) {
        return range.hasLowerBound()
                ? pointsBelow(values, range.lowerEndpoint(), range.lowerBoundType() == BoundType.OPEN)
                : 0;
    }

    private static int endIndex(Distribution values, Range<Value> range) {
        return range.hasUpperBound()
                ? pointsBelow(values, range.upperEndpoint(), range.upperBoundType() == BoundType.CLOSED)
                : values.size();
    }

    private static int pointsBelow(Distribution values, Value value, boolean inclusive) {
        int found = Collections.binarySearch(Functions.generate(values.size(), values::point), value);
        return found < 0 ? -found - 1 : found + (inclusive ? 1 : 0);
    }
}
