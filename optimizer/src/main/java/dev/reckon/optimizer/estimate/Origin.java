package dev.reckon.optimizer.estimate;

import org.apache.calcite.rel.core.TableScan;
import org.apache.datasketches.theta.ThetaSketch;
import org.jspecify.annotations.Nullable;

/**
 * The table column that a column is a copy of.
 *
 * @param tableRows the rows of the scan, before any filter
 * @param domain the different values of the column there
 * @param sorted whether the table is stored in the order of this column
 * @param sketch of the values, as long as no filter has chosen among them
 */
record Origin(
        TableScan scan,
        int field,
        double tableRows,
        double domain,
        boolean sorted,
        @Nullable ThetaSketch sketch) {
    /** Whether the other is a copy of the same column, from this scan or another. */
    boolean isSameColumn(Origin other) {
        return field == other.field
                && scan.getTable()
                        .getQualifiedName()
                        .equals(other.scan.getTable().getQualifiedName());
    }

    /** Whether each of the table's rows has a value of its own. */
    boolean isKey() {
        return domain >= ScanFormula.NEARLY_ALL * tableRows;
    }

    /** The origin of a column that holds only some of the values, so that a rank says nothing of a row's place. */
    Origin narrowed() {
        return new Origin(scan, field, tableRows, domain, false, null);
    }
}
