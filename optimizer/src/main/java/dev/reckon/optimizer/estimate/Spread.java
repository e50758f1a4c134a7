package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import com.google.common.collect.Range;
import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The values that a column's rows are drawn from, NULL aside. A filter on another column leaves it as it is: it thins
 * the rows, and those that are left could hold any of these values. Joins are estimated from this, and not from the
 * values that are left, so that filters on both sides count as independent.
 */
final class Spread {
    /** Without statistics, one value is taken to have at least this share. */
    private static final double GUESSED_VALUE = 0.005;

    private static final double GUESSED_HALF_LINE = 0.5;
    private static final double GUESSED_INTERVAL = 0.25;
    private static final double GUESSED_STRING_INTERVAL = 0.05;
    private static final double LARGEST_GUESS = 0.95;

    private final ValueType type;
    private final ValueSet range;
    private final double domain;
    private final boolean guessed;
    /** Whether the distribution is known to be narrower than the range. */
    private final boolean looseRange;

    private final Supplier<@Nullable Distribution> distribution;

    /**
     * @param range where the values lie; made of bounds and literals alone, so that it can be shown
     * @param domain how many different values there are
     * @param guessed whether that number is a guess from the table's size
     * @param distribution asked at most once, as few columns are ever compared with anything
     */
    Spread(
            ValueType type,
            ValueSet range,
            double domain,
            boolean guessed,
            Supplier<@Nullable Distribution> distribution) {
        this(type, range, domain, guessed, false, distribution);
    }

    private Spread(
            ValueType type,
            ValueSet range,
            double domain,
            boolean guessed,
            boolean looseRange,
            Supplier<@Nullable Distribution> distribution) {
        this.type = type;
        this.looseRange = looseRange;
        this.range = range.withNull(false);
        double room = Numbers.room(this.range);
        this.domain = Math.min(domain, room);
        this.guessed = guessed && room > domain;
        this.distribution = Suppliers.memoize(distribution::get);
    }

    /** Evenly over a range, if that has both its ends. */
    static Spread even(ValueType type, ValueSet range, double domain, boolean guessed) {
        return new Spread(
                type,
                range,
                domain,
                guessed,
                () -> DistributionBuilder.uniform(type, range, Math.min(domain, Numbers.room(range))));
    }

    ValueType type() {
        return type;
    }

    ValueSet range() {
        return range;
    }

    double domain() {
        return domain;
    }

    boolean isGuessed() {
        return guessed;
    }

    @Nullable
    Distribution distribution() {
        return distribution.get();
    }

    /** The share of a value that is not known yet, such as a parameter's. */
    double shareOfOneValue() {
        return Math.max(guessed ? GUESSED_VALUE : 0, 1 / Math.max(1, domain));
    }

    /** The share of the values that lie in a set. The shares of a set and of all other values sum to 1. */
    double share(ValueSet values) {
        if (!range.intersects(values)) {
            return 0;
        }
        if (values.containsAll(range)) {
            return 1;
        }
        // Of a list and its complement, the list is the one to add up.
        return values.low() == null ? 1 - shareOfRanges(values.otherValues()) : shareOfRanges(values);
    }

    private double shareOfRanges(ValueSet values) {
        List<Range<Value>> ranges = values.intersect(range).ranges();
        Distribution known = distribution();
        if (known != null) {
            return Distributions.fraction(known, ranges);
        }
        return Math.min(
                LARGEST_GUESS, ranges.stream().mapToDouble(this::guessShare).sum());
    }

    private double guessShare(Range<Value> part) {
        double byValues = Numbers.room(part) * shareOfOneValue();
        if (byValues <= 1) {
            return byValues;
        }
        if (!part.hasLowerBound() || !part.hasUpperBound()) {
            return GUESSED_HALF_LINE;
        }
        return type.kind() == Kind.STRING ? GUESSED_STRING_INTERVAL : GUESSED_INTERVAL;
    }

    /** Those of the values that lie in a set. */
    Spread within(ValueSet values) {
        ValueSet kept = range.intersect(values);
        if (kept.equals(range)) {
            return this;
        }
        Distribution known = distribution();
        List<Range<Value>> ranges = kept.ranges();
        if (known == null) {
            double room = Numbers.room(kept);
            return even(type, kept, room <= domain ? room : Math.max(1, domain * share(kept)), guessed);
        }
        double count = Math.min(
                domain,
                ranges.stream()
                        .mapToDouble(part -> Distributions.distinct(known, part))
                        .sum());
        return new Spread(type, kept, count, guessed, looseRange, () -> Distributions.within(known, ranges, count));
    }

    /** The values from one rank to another. */
    Spread betweenRanks(double from, double to) {
        Distribution known = distribution();
        if (known == null) {
            return this;
        }
        double margin = (to - from) * 1e-6;
        Value[] ends = Distributions.atRanks(known, from + margin, to - margin);
        return betweenUnshown(ends[0], ends[1]);
    }

    /** The values that another column may hold too. */
    Spread sharedWith(Spread other) {
        Spread shared = within(Objects.requireNonNullElse(fromOther(other.range, other.type), ValueSet.NOT_NULL));
        Distribution theirs = other.looseRange && other.type.equals(type) ? other.distribution() : null;
        return theirs == null ? shared : shared.betweenUnshown(theirs.point(0), theirs.point(theirs.size() - 1));
    }

    /** The ends may be sampled values, so the range does not take them. */
    private Spread betweenUnshown(Value low, Value high) {
        Spread part = within(ValueSet.between(low, high));
        return new Spread(type, range, part.domain, guessed, true, part.distribution);
    }

    /** The same values, with none in more than some share of the rows. */
    Spread capped(double most) {
        return new Spread(type, range, domain, guessed, looseRange, () -> {
            Distribution known = distribution();
            return known == null ? null : DistributionBuilder.capped(known, most);
        });
    }

    /** A set of values of another type in this one, or null if they do not compare. */
    @Nullable
    ValueSet fromOther(ValueSet values, ValueType from) {
        return NumberLine.isShared(from, type) ? NumberLine.convert(values, from, type) : null;
    }
}
