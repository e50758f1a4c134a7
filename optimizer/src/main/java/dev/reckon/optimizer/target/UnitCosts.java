package dev.reckon.optimizer.target;

/**
 * What an engine's basic steps cost. All are in nanoseconds of one core, so that CPU, memory and network add up.
 *
 * @param scanRow CPU to read one row
 * @param buildRow CPU to put one row into a join's hash table
 * @param probeRow CPU to look one row up in a join's hash table
 * @param outputRow CPU to put out one joined row
 * @param compareRows CPU to test one pair of rows in a nested loop, or to compare them in a sort
 * @param mergeRow CPU to pass one input row through a merge join or a streaming aggregate
 * @param lookupRow CPU to fetch one key's rows through an index
 * @param groupRow CPU to add one input row to its group
 * @param newGroup CPU to make and put out one group
 * @param startOperator CPU to set up one join or aggregate, whatever its input
 * @param memoryByte the cost of holding one byte in a hash table or a sort
 * @param networkByte the cost of sending one byte to another worker
 */
public record UnitCosts(
        double scanRow,
        double buildRow,
        double probeRow,
        double outputRow,
        double compareRows,
        double mergeRow,
        double lookupRow,
        double groupRow,
        double newGroup,
        double startOperator,
        double memoryByte,
        double networkByte) {
    /** For an engine that has not been measured. */
    public static final UnitCosts DEFAULT = new UnitCosts(1, 20, 5, 5, 2, 5, 200, 10, 40, 100_000, 0.3, 4);
}
