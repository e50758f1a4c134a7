package dev.reckon.stats;

import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.ValueType;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.datasketches.theta.ThetaSketch;

/**
 * What is probably so of a column. Declared figures may leave any of it out.
 *
 * @param nullFraction of all rows
 * @param distinct the number of different values, NULL not counted
 * @param meanWidth the bytes of a value that is not NULL
 * @param bounds of the values other than NaN
 * @param distribution of the values that are not NULL; NaN is among them, as the greatest
 * @param keySketch for a column that could be a key, a sketch that can be intersected with another column's
 * @param ascending it rises through all the rows, from each partition into the next
 */
public record ColumnEstimates(
        ValueType type,
        OptionalDouble nullFraction,
        OptionalDouble distinct,
        OptionalDouble meanWidth,
        Optional<Bounds> bounds,
        Optional<Distribution> distribution,
        Optional<ThetaSketch> keySketch,
        boolean ascending) {
    /** Figures that someone gave, with no sketches. */
    public static ColumnEstimates declared(
            ValueType type, OptionalDouble nullFraction, OptionalDouble distinct, Optional<Bounds> bounds) {
        return new ColumnEstimates(
                type,
                nullFraction,
                distinct,
                OptionalDouble.empty(),
                bounds,
                Optional.empty(),
                Optional.empty(),
                false);
    }
}
