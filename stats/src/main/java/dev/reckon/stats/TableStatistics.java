package dev.reckon.stats;

/**
 * What is known of a table, or of some of its partitions. Only the facts may change what a query computes; the
 * estimates choose among equivalent plans.
 */
public record TableStatistics(TableFacts facts, TableEstimates estimates) {
    /** For a table of which nothing is known but a row count that someone gave. */
    public static TableStatistics declared(double rows) {
        return new TableStatistics(TableFacts.NONE, TableEstimates.declared(rows));
    }
}
