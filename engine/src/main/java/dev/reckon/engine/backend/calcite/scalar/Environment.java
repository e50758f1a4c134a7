package dev.reckon.engine.backend.calcite.scalar;

import java.util.List;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexSubQuery;
import org.jspecify.annotations.Nullable;

/** What an expression needs of the query around it. */
public interface Environment {
    /** The datum of a {@code ?} mark. */
    @Nullable
    Object parameter(RexDynamicParam mark);

    /** A subquery's rows, for each row of the operator that holds it. */
    Subplan subplan(RexSubQuery subquery);

    /** The code that Calcite generates for the query's other functions. */
    GeneratedFunctions generated();

    /** A compiled subquery. */
    interface Subplan {
        /** Its rows, for one row of its operator. */
        List<Object[]> rows(Object[] row, Bindings outer);
    }
}
