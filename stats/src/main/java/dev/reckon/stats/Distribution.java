package dev.reckon.stats;

import static com.google.common.base.Preconditions.checkArgument;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.Arrays;

/**
 * How a column's values are spread: its frequent values and its quantiles, in one ascending list of points. Each point
 * has the rows that equal it, and the rows that lie in the gap between it and the point before. Every frequent value
 * is a point, so a column of few values has no gaps. All fractions are of the rows that are not NULL.
 */
public final class Distribution {
    private final ValueType type;
    private final Value[] points;
    /** At 2i the fraction below point i, and at 2i + 1 the fraction up to and with it. */
    private final double[] cumulative;

    private final double gapFraction;
    private final double distinctInGaps;

    /**
     * Takes the arrays over.
     *
     * @param points at least one, strictly ascending
     * @param equal the weight of the rows that equal each point, in any unit
     * @param gapBefore the weight of the rows between each point and the one before; 0 for the first
     * @param distinct the column's number of different values
     */
    public Distribution(ValueType type, Value[] points, double[] equal, double[] gapBefore, double distinct) {
        checkArgument(points.length > 0 && gapBefore[0] == 0, "a distribution starts with a point");
        this.type = type;
        this.points = points;
        this.cumulative = new double[2 * points.length];
        double total = 0;
        double inGaps = 0;
        for (int i = 0; i < points.length; i++) {
            inGaps += gapBefore[i];
            total += gapBefore[i];
            cumulative[2 * i] = total;
            total += equal[i];
            cumulative[2 * i + 1] = total;
        }
        checkArgument(total > 0, "a distribution needs rows");
        for (int i = 0; i < cumulative.length; i++) {
            cumulative[i] /= total;
        }
        this.gapFraction = inGaps / total;
        this.distinctInGaps = inGaps == 0 ? 0 : Math.max(1, distinct - points.length);
    }

    public ValueType type() {
        return type;
    }

    /** The number of points. */
    public int size() {
        return points.length;
    }

    public Value point(int index) {
        return points[index];
    }

    /** The fraction that equals a point. */
    public double fractionAt(int index) {
        return cumulative[2 * index + 1] - cumulative[2 * index];
    }

    /** The fraction strictly between a point and the one before. */
    public double fractionInGapBefore(int index) {
        return index == 0 ? 0 : cumulative[2 * index] - cumulative[2 * index - 1];
    }

    /** The fraction that equals no point: 0 if the points are all the values there are. */
    public double fractionInGaps() {
        return gapFraction;
    }

    /** The number of different values that equal no point. */
    public double distinctInGaps() {
        return distinctInGaps;
    }

    /** The fraction that equals a value, supposing that the value occurs if it can. */
    public double fractionEqual(Value value) {
        int found = Arrays.binarySearch(points, value);
        return found >= 0 ? fractionAt(found) : fractionOfOneValueBefore(-found - 1);
    }

    /** The fraction that is less than a value or, if inclusive, no greater. */
    public double fractionBelow(Value value, boolean inclusive) {
        int found = Arrays.binarySearch(points, value);
        if (found >= 0) {
            return cumulative[2 * found + (inclusive ? 1 : 0)];
        }
        int next = -found - 1;
        if (next == 0 || next == points.length) {
            return next == 0 ? 0 : 1;
        }
        double own = fractionOfOneValueBefore(next);
        double position = type.position(inward(points[next - 1], 1), value, inward(points[next], -1));
        return cumulative[2 * next - 1] + position * (fractionInGapBefore(next) - own) + (inclusive ? own : 0);
    }

    /** Among whole numbers, a gap's own ends lie one step inside its points. */
    private static Value inward(Value point, int step) {
        return point instanceof Value.OfLong(long number) ? Value.of(number + step) : point;
    }

    private double fractionOfOneValueBefore(int next) {
        if (next == points.length || fractionInGapBefore(next) == 0) {
            return 0;
        }
        double gap = fractionInGapBefore(next);
        double room =
                points[next] instanceof Value.OfLong(long high) && points[next - 1] instanceof Value.OfLong(long low)
                        ? Math.max(1, (double) high - (double) low - 1)
                        : Double.POSITIVE_INFINITY;
        return Math.clamp(gapFraction / distinctInGaps, gap / room, gap);
    }
}
