package dev.reckon.optimizer.estimate;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** Columns of a graph that are all equal, with the chance of that for each choice among them. */
final class EqualityClass {
    private final int[] columns;
    private final EqualValues values;
    /** By the bits of the members present; NaN until asked. Empty for a large class. */
    private final double[] logChances;

    private final int[] present;
    private int presentCount;
    private int presentBits;

    EqualityClass(ImmutableBitSet members, IntFunction<ColumnEstimate> estimates) {
        columns = members.toArray();
        values = new EqualValues(Arrays.stream(columns).mapToObj(estimates).toList());
        logChances = new double[columns.length <= EqualValues.MOST_COLUMNS_CUT ? 1 << columns.length : 0];
        Arrays.fill(logChances, Double.NaN);
        present = new int[columns.length];
    }

    /** The graph's columns, ascending. Not to be changed. */
    int[] columns() {
        return columns;
    }

    /** The values that two of the graph's columns draw on. */
    EqualValues.Pool pool(int column, int other) {
        return values.pool(Arrays.binarySearch(columns, column), Arrays.binarySearch(columns, other));
    }

    /** Counts a member as present, and says whether it is the first. */
    boolean enter(int member) {
        present[presentCount++] = member;
        presentBits |= 1 << member;
        return presentCount == 1;
    }

    /** The logarithm of the chance that the members that entered are equal. They leave. */
    double takeLogChance() {
        int count = presentCount;
        int bits = presentBits;
        presentCount = 0;
        presentBits = 0;
        if (count < 2 || logChances.length == 0) {
            return count < 2 ? 0 : values.logChance(present, count);
        }
        if (Double.isNaN(logChances[bits])) {
            logChances[bits] = values.logChance(present, count);
        }
        return logChances[bits];
    }
}
