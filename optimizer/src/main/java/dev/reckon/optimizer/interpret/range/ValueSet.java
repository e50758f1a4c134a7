package dev.reckon.optimizer.interpret.range;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of values of one type, as ranges, with or without NULL. Equal sets have one form however they were
 * written: among integers {@code > 3} is {@code >= 4}. The set of an expression is always in the {@link ValueTypes#of
 * value type} of that expression.
 */
public final class ValueSet {
    private static final Cut[] NO_CUTS = {};

    public static final ValueSet NONE = new ValueSet(false, NO_CUTS, false);
    public static final ValueSet NULL = new ValueSet(false, NO_CUTS, true);
    public static final ValueSet NOT_NULL = new ValueSet(true, NO_CUTS, false);
    public static final ValueSet ALL = new ValueSet(true, NO_CUTS, true);
    public static final ValueSet FALSE = of(Value.of(0L));
    public static final ValueSet TRUE = of(Value.of(1L));

    private final boolean startsInside;
    /** Ascending. Going up through the values, one enters or leaves the set at each. */
    private final Cut[] cuts;

    private final boolean hasNull;

    private ValueSet(boolean startsInside, Cut[] cuts, boolean hasNull) {
        this.startsInside = startsInside;
        this.cuts = cuts;
        this.hasNull = hasNull;
    }

    /** One value. */
    public static ValueSet of(Value value) {
        return between(value, value);
    }

    /** The values from one to another, both included. */
    public static ValueSet between(Value low, Value high) {
        Cut end = Cut.above(high);
        return end == null || Cut.isLeast(low) || low.compareTo(high) > 0
                ? atLeast(low).minus(above(high))
                : new ValueSet(false, new Cut[] {new Cut(low, false), end}, false);
    }

    public static ValueSet atLeast(Value low) {
        return Cut.isLeast(low) ? NOT_NULL : new ValueSet(false, new Cut[] {new Cut(low, false)}, false);
    }

    public static ValueSet above(Value low) {
        Cut cut = Cut.above(low);
        return cut == null ? NONE : new ValueSet(false, new Cut[] {cut}, false);
    }

    public static ValueSet atMost(Value high) {
        return above(high).otherValues();
    }

    public static ValueSet below(Value high) {
        return atLeast(high).otherValues();
    }

    /** The union of any number of sets, in linear time if they come in order. */
    public static ValueSet union(List<ValueSet> sets) {
        if (sets.size() <= 2) {
            return sets.isEmpty() ? NONE : sets.getFirst().union(sets.getLast());
        }
        record Crossing(Cut cut, int change) {}
        List<Crossing> crossings = new ArrayList<>();
        int depth = 0;
        boolean anyNull = false;
        for (ValueSet set : sets) {
            depth += set.startsInside ? 1 : 0;
            anyNull |= set.hasNull;
            for (int i = 0; i < set.cuts.length; i++) {
                crossings.add(new Crossing(set.cuts[i], set.isInsideAfter(i) ? -1 : 1));
            }
        }
        crossings.sort(Comparator.comparing(Crossing::cut));
        boolean startsInside = depth > 0;
        List<Cut> cuts = new ArrayList<>();
        for (int i = 0; i < crossings.size(); ) {
            Cut cut = crossings.get(i).cut();
            boolean wasInside = depth > 0;
            do {
                depth += crossings.get(i++).change();
            } while (i < crossings.size() && crossings.get(i).cut().equals(cut));
            if (wasInside != depth > 0) {
                cuts.add(cut);
            }
        }
        return new ValueSet(startsInside, cuts.toArray(NO_CUTS), anyNull);
    }

    /** The intersection of any number of sets. */
    public static ValueSet intersection(List<ValueSet> sets) {
        List<ValueSet> complements = new ArrayList<>(sets.size());
        sets.forEach(set -> complements.add(set.complement()));
        return union(complements).complement();
    }

    public ValueSet union(ValueSet other) {
        if (containsAll(other)) {
            return this;
        }
        return other.containsAll(this) ? other : complement().minus(other).complement();
    }

    /** Returns this very set if the other takes nothing away. */
    public ValueSet intersect(ValueSet other) {
        if (other.containsAll(this)) {
            return this;
        }
        Cut[] merged = new Cut[cuts.length + other.cuts.length];
        int count = 0;
        boolean bothStartInside = startsInside && other.startsInside;
        boolean inside = bothStartInside;
        for (int i = 0, j = 0; i < cuts.length || j < other.cuts.length; ) {
            int order = i == cuts.length ? 1 : j == other.cuts.length ? -1 : cuts[i].compareTo(other.cuts[j]);
            Cut cut = order <= 0 ? cuts[i] : other.cuts[j];
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
            if (inside != (isInsideAfter(i) && other.isInsideAfter(j))) {
                inside = !inside;
                merged[count++] = cut;
            }
        }
        return new ValueSet(bothStartInside, Arrays.copyOf(merged, count), hasNull && other.hasNull);
    }

    public ValueSet minus(ValueSet other) {
        return intersect(other.complement());
    }

    /** Everything else, NULL included if this set lacks it. */
    public ValueSet complement() {
        return new ValueSet(!startsInside, cuts, !hasNull);
    }

    /** The values that are not in this set, without NULL. */
    public ValueSet otherValues() {
        return new ValueSet(!startsInside, cuts, false);
    }

    /** A quick test that the other set holds just the values that this lacks; a no proves nothing. */
    boolean wasComplementedTo(ValueSet other) {
        return cuts == other.cuts && startsInside != other.startsInside;
    }

    /** The same values, with NULL or without. */
    public ValueSet withNull(boolean withNull) {
        return withNull == hasNull ? this : new ValueSet(startsInside, cuts, withNull);
    }

    /** This set with the gaps between its ranges filled. */
    public ValueSet hull() {
        if (rangeCount() <= 1) {
            return this;
        }
        int from = startsInside ? 0 : 1;
        Cut[] ends = new Cut[from + (isInsideAfter(cuts.length) ? 0 : 1)];
        Arrays.setAll(ends, i -> i < from ? cuts[0] : cuts[cuts.length - 1]);
        return new ValueSet(startsInside, ends, hasNull);
    }

    public boolean hasNull() {
        return hasNull;
    }

    /** Whether it holds anything but NULL. */
    public boolean hasValues() {
        return startsInside || cuts.length > 0;
    }

    /** Whether it holds every value, whatever it says of NULL. */
    public boolean hasAllValues() {
        return startsInside && cuts.length == 0;
    }

    public boolean isEmpty() {
        return !hasNull && !hasValues();
    }

    public boolean contains(@Nullable Value value) {
        return value == null ? hasNull : isInsideAfter(cutsUpTo(new Cut(value, false)));
    }

    public boolean containsAll(ValueSet other) {
        return this == other
                || !((other.hasNull && !hasNull) || overlap(other, other.startsInside, this, !startsInside));
    }

    /** Whether they share a value or NULL. It takes time by the smaller set's ranges. */
    public boolean intersects(ValueSet other) {
        return (hasNull && other.hasNull) || overlap(this, startsInside, other, other.startsInside);
    }

    private static boolean overlap(ValueSet few, boolean fewStartsInside, ValueSet many, boolean manyStartsInside) {
        if (few.cuts.length > many.cuts.length) {
            return overlap(many, manyStartsInside, few, fewStartsInside);
        }
        for (int end = fewStartsInside ? 0 : 1; end <= few.cuts.length; end += 2) {
            int passed = end == 0 ? 0 : many.cutsUpTo(few.cuts[end - 1]);
            boolean entersInTime =
                    passed < many.cuts.length && (end == few.cuts.length || many.cuts[passed].isBefore(few.cuts[end]));
            if (entersInTime || manyStartsInside == (passed % 2 == 0)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is one value, or NULL alone. */
    public boolean isConstant() {
        return hasNull ? !hasValues() : onlyValue() != null;
    }

    /** Its only value apart from NULL, or null if it has none or several. */
    public @Nullable Value onlyValue() {
        if (startsInside || cuts.length != 2 || cuts[0].above()) {
            return null;
        }
        return cuts[1].equals(Cut.above(cuts[0].value())) ? cuts[0].value() : null;
    }

    /** No value of the set is below this; null if there is no such limit or no value. */
    public @Nullable Value low() {
        return startsInside || cuts.length == 0 ? null : cuts[0].value();
    }

    /** No value of the set is above this; null if there is no such limit or no value. */
    public @Nullable Value high() {
        return cuts.length == 0 || isInsideAfter(cuts.length) ? null : cuts[cuts.length - 1].upperEnd();
    }

    public int rangeCount() {
        return (cuts.length + (startsInside ? 2 : 1)) / 2;
    }

    /** Its values, ascending. Ranges of longs are closed wherever they end. */
    public List<Range<Value>> ranges() {
        List<Range<Value>> ranges = new ArrayList<>(rangeCount());
        for (int end = startsInside ? 0 : 1; end <= cuts.length; end += 2) {
            ranges.add(range(end == 0 ? null : cuts[end - 1], end == cuts.length ? null : cuts[end]));
        }
        return ranges;
    }

    private static Range<Value> range(@Nullable Cut from, @Nullable Cut to) {
        if (from == null) {
            return to == null ? Range.all() : Range.upTo(to.upperEnd(), to.upperType());
        }
        BoundType lowerType = from.above() ? BoundType.OPEN : BoundType.CLOSED;
        return to == null
                ? Range.downTo(from.value(), lowerType)
                : Range.range(from.value(), lowerType, to.upperEnd(), to.upperType());
    }

    private boolean isInsideAfter(int passedCuts) {
        return startsInside == (passedCuts % 2 == 0);
    }

    private int cutsUpTo(Cut cut) {
        int found = Arrays.binarySearch(cuts, cut);
        return found >= 0 ? found + 1 : -found - 1;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ValueSet that
                && startsInside == that.startsInside
                && hasNull == that.hasNull
                && Arrays.equals(cuts, that.cuts);
    }

    @Override
    public int hashCode() {
        return Objects.hash(startsInside, hasNull, Arrays.hashCode(cuts));
    }

    @Override
    public String toString() {
        return ranges() + (hasNull ? " or NULL" : "");
    }
}
