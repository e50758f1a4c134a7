package dev.reckon.stats.value;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import java.util.Optional;

/**
 * A closed range that holds every value of a column but NULL and NaN. An end need not occur in the column: those of
 * very long strings are cut short, outward.
 */
public record Bounds(Value min, Value max) {
    public Bounds {
        checkArgument(min.compareTo(max) <= 0, "minimum %s is above maximum %s", min, max);
    }

    public boolean contains(Value value) {
        return min.compareTo(value) <= 0 && value.compareTo(max) <= 0;
    }

    /** The smallest range that holds both, where an empty one holds nothing. */
    public static Optional<Bounds> span(Optional<Bounds> first, Optional<Bounds> second) {
        return first.isPresent() && second.isPresent()
                ? Optional.of(first.get().span(second.get()))
                : first.or(() -> second);
    }

    /** The range that both hold, if there is one. */
    public Optional<Bounds> overlap(Bounds other) {
        Value from = Comparators.max(min, other.min);
        Value to = Comparators.min(max, other.max);
        return from.compareTo(to) <= 0 ? Optional.of(new Bounds(from, to)) : Optional.empty();
    }

    /** The smallest range that holds both. */
    public Bounds span(Bounds other) {
        return new Bounds(Comparators.min(min, other.min), Comparators.max(max, other.max));
    }
}
