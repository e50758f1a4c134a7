package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.sql.SqlWriter;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;

/**
 * Guesses whether a result is worth reading as vectors. The driver gives those only for a prepared statement, and DuckDB
 * plans one over files twice. It needs no statistics, as a query of one large table may have none.
 */
final class ResultSize {
    private static final long FEW_ROWS = 1_000;
    private static final long FEW_BYTES = 1 << 16;

    private ResultSize() {}

    static boolean mayBeLarge(RelNode plan, long bytesScanned) {
        return bytesScanned > FEW_BYTES && !givesFewRows(plan);
    }

    private static boolean givesFewRows(RelNode node) {
        return switch (node) {
            case Sort sort
            when sort.fetch instanceof RexLiteral limit && RexLiteral.longValue(limit) <= FEW_ROWS -> true;
            // Groups over joins are usually few, and the joins make the second planning dear.
            case Aggregate groups -> groups.getGroupCount() == 0 || SqlWriter.has(groups, Join.class);
            case Sort _, Project _, Filter _ -> givesFewRows(node.getInput(0));
            default -> false;
        };
    }
}
