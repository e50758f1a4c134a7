package dev.reckon.rules.function;

import org.apache.calcite.sql.SqlAggFunction;

/** An aggregate function that Calcite has no kind for, and that gives NULL for no rows, as SUM does. */
public interface DeclaredAggregate {
    /** Whether a row that comes twice gives the same result as if it came once. */
    boolean ignoresRepeats();

    /** Whether a function is one of these, and ignores repeats. */
    static boolean ignoresRepeats(SqlAggFunction function) {
        return function instanceof DeclaredAggregate declared && declared.ignoresRepeats();
    }
}
