package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.target.UnitCosts;

/**
 * What each operator costs by itself, without its inputs, in nanoseconds of one core. Widths are bytes a row. Nothing
 * here allocates.
 */
public final class OperatorCosts {
    /** The bytes of the group that {@link UnitCosts#groupRow} is the cost of: a key, a count and a sum. */
    private static final double NARROW_GROUP = 24;

    private final UnitCosts unit;

    /** The costs on an engine whose basic steps cost this much. */
    public OperatorCosts(UnitCosts unit) {
        this.unit = unit;
    }

    /** Reading rows from a table. */
    public double scan(double rows) {
        return rows * unit.scanRow();
    }

    /** Building a hash table of one input, and probing it with the other. */
    public double hashJoin(double probeRows, double buildRows, double buildWidth, double outputRows) {
        return join(outputRows)
                + probeRows * unit.probeRow()
                + buildRows * unit.buildRow()
                + hold(buildRows * buildWidth);
    }

    /** Holding the right input, and testing each left row against all of it. */
    public double nestedLoopJoin(double leftRows, double rightRows, double rightWidth, double outputRows) {
        return join(outputRows) + leftRows * rightRows * unit.compareRows() + hold(rightRows * rightWidth);
    }

    /** Merging two inputs that are already sorted. */
    public double mergeJoin(double leftRows, double rightRows, double outputRows) {
        return join(outputRows) + (leftRows + rightRows) * unit.mergeRow();
    }

    /** Looking each left row up in a table, which is then not scanned. */
    public double lookupJoin(double leftRows, double outputRows) {
        return join(outputRows) + leftRows * unit.lookupRow();
    }

    /** Grouping rows in a hash table. Each row is hashed, compared and added over the whole width of its group. */
    public double hashAggregate(double inputRows, double groups, double groupWidth) {
        return unit.startOperator()
                + inputRows * unit.groupRow() * Math.max(1, groupWidth / NARROW_GROUP)
                + groups * unit.newGroup()
                + hold(groups * groupWidth);
    }

    /** Grouping rows that arrive one group after another. */
    public double streamingAggregate(double inputRows, double groups) {
        return unit.startOperator() + inputRows * unit.mergeRow() + groups * unit.outputRow();
    }

    /** Sorting each of some buckets by itself. */
    public double sort(double rows, double width, int buckets) {
        return buckets * unit.startOperator() + compare(rows, rows / buckets) + hold(rows * width / buckets);
    }

    /** Finding each row's place among so many others. */
    double compare(double rows, double others) {
        return rows * unit.compareRows() * Math.log(Math.max(2, others)) / Math.log(2);
    }

    /** Handing rows to another thread. */
    double handOver(double rows) {
        return rows * unit.outputRow();
    }

    double send(double bytes) {
        return bytes * unit.networkByte();
    }

    double hold(double bytes) {
        return bytes * unit.memoryByte();
    }

    private double join(double outputRows) {
        return unit.startOperator() + outputRows * unit.outputRow();
    }
}
