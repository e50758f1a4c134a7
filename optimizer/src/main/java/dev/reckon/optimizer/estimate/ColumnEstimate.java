package dev.reckon.optimizer.estimate;

/**
 * What a column of some operator is expected to hold.
 *
 * @param distinct the number of values other than NULL
 * @param nullFraction the share of rows that are NULL
 * @param width the mean bytes of a value
 */
public record ColumnEstimate(double distinct, double nullFraction, double width) {
    /** One line for EXPLAIN. It shows no sampled value. */
    public String describe() {
        return "distinct %.0f".formatted(distinct);
    }
}
