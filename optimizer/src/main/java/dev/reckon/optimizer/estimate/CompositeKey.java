package dev.reckon.optimizer.estimate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join on several equalities at once. Taken as independent, the two equalities between {@code lineitem}
 * and {@code partsupp} would leave 2,400 of six million rows; together they are a foreign key, and leave all.
 *
 * @param columns the side's operands of the equalities, in the same order as the other side's
 * @param key a key of the side among them
 */
record CompositeKey(
        List<ColumnEstimate> columns, double rows, @Nullable Key key) {
    /**
     * The logarithm of the factor by which the product of the single equalities is off.
     *
     * @param logIndependent of the number of combinations that the product takes there to be
     */
    static double logCorrection(CompositeKey one, CompositeKey other, double logIndependent) {
        // A key of one column does the joining alone, and the other equalities are filters like any other.
        boolean isSimple = (one.key == null) != (other.key == null) && (one.hasSimpleKey() || other.hasSimpleKey());
        return isSimple ? 0 : Math.max(0, logIndependent - Math.log(combinations(one, other)));
    }

    private boolean hasSimpleKey() {
        return key != null && key.ofTable() && key.fields().cardinality() == 1;
    }

    /** The combinations that both sides draw on. */
    private static double combinations(CompositeKey one, CompositeKey other) {
        if (one.isKeyOfTable() != other.isKeyOfTable()) {
            return (one.isKeyOfTable() ? one : other).combinations();
        }
        return Math.max(one.combinations(), other.combinations());
    }

    private boolean isKeyOfTable() {
        return key != null && key.ofTable();
    }

    /** Like a column's domain, these are counted before the filters on other columns. */
    private double combinations() {
        double possible = 1;
        double tableRows = rows;
        double keptByRanges = 1;
        for (ColumnEstimate column : columns) {
            Origin origin = column.origin();
            possible = Chance.product(
                    possible,
                    column.values().isGuessed()
                            ? RowEstimate.MAX_ROWS
                            : Math.max(1, column.values().domain()));
            if (origin != null) {
                tableRows = Math.max(tableRows, origin.tableRows());
                keptByRanges *= Math.min(1, column.values().domain() / origin.domain());
            }
        }
        return Math.max(1, Math.min(possible, Math.max(rows, tableRows * keptByRanges)));
    }
}
