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
     * @param pools what each equality by itself takes its operands to draw on
     */
    static double logCorrection(CompositeKey one, CompositeKey other, List<EqualValues.Pool> pools) {
        // A key of one column does the joining alone, and the other equalities are filters like any other.
        boolean isSimple = (one.key == null) != (other.key == null) && (one.hasSimpleKey() || other.hasSimpleKey());
        double logShare = pools.stream().mapToDouble(EqualValues.Pool::logShare).sum();
        double logIndependent =
                pools.stream().mapToDouble(EqualValues.Pool::logValues).sum() + logShare;
        return isSimple
                ? 0
                : Math.max(logShare, logIndependent - Math.log(combinations(one, other, Math.exp(logShare))));
    }

    private boolean hasSimpleKey() {
        return key != null && key.ofTable() && key.fields().cardinality() == 1;
    }

    /** The combinations that both sides draw on. */
    private static double combinations(CompositeKey one, CompositeKey other, double share) {
        if (one.isKeyOfTable() != other.isKeyOfTable()) {
            return (one.isKeyOfTable() ? one : other).combinations(share);
        }
        return Math.max(one.combinations(share), other.combinations(share));
    }

    private boolean isKeyOfTable() {
        return key != null && key.ofTable();
    }

    /** Like a column's domain, these are counted before the filters on other columns. */
    private double combinations(double share) {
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
        return Math.max(
                key == null ? 1 : rows, Math.min(possible * share, Math.max(rows, tableRows * keptByRanges * share)));
    }
}
