package dev.reckon.rules.function;

import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Optionality;

/** What aggregates make of a row that comes several times. */
public final class Repeats {
    private Repeats() {}

    /** Whether a call gives the same result as if each row came once. */
    public static boolean areIgnoredBy(AggregateCall call) {
        SqlAggFunction function = call.getAggregation();
        return call.isDistinct()
                || function.kind == SqlKind.GROUPING
                // Calcite says so of SINGLE_VALUE too, which fails on the second row.
                || (function.getDistinctOptionality() == Optionality.IGNORED && function.kind != SqlKind.SINGLE_VALUE)
                || (ByKeyFunction.policyOf(function) != null
                        && call.getArgList().size() == 2)
                || DeclaredAggregate.ignoresRepeats(function);
    }
}
