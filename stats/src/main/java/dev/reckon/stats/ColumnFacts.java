package dev.reckon.stats;

import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is proven of a column as it is now.
 *
 * @param mayHaveValues false if every row is NULL or NaN, or there are no rows
 * @param bounds where those other values lie; empty if there are none, or if that is unknown, as for a nested column
 * @param sorted within each partition, the rows are in ascending order, with NaN and then NULL last
 */
public record ColumnFacts(
        ValueType type,
        boolean mayHaveValues,
        Optional<Bounds> bounds,
        boolean mayHaveNulls,
        boolean mayHaveNaNs,
        boolean sorted) {
    /** A column that holds one value, or NULL, in every row, as a partition column does. */
    public static ColumnFacts constant(ValueType type, @Nullable Value value) {
        boolean nan = value instanceof Value.OfDouble(double number) && Double.isNaN(number);
        Optional<Bounds> bounds = value == null || nan ? Optional.empty() : Optional.of(new Bounds(value, value));
        return new ColumnFacts(type, bounds.isPresent(), bounds, value == null, nan, true);
    }

    /** What is proven of these rows and those of another partition together. */
    public ColumnFacts union(ColumnFacts other) {
        return new ColumnFacts(
                type,
                mayHaveValues || other.mayHaveValues,
                isUnbounded() || other.isUnbounded() ? Optional.empty() : Bounds.span(bounds, other.bounds),
                mayHaveNulls || other.mayHaveNulls,
                mayHaveNaNs || other.mayHaveNaNs,
                sorted && other.sorted);
    }

    private boolean isUnbounded() {
        return mayHaveValues && bounds.isEmpty();
    }
}
