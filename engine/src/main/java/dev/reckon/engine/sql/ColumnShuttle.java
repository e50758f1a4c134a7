package dev.reckon.engine.sql;

import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Rewrites one query's expressions, and leaves alone its subqueries and the names that are not of columns. */
abstract class ColumnShuttle extends SqlShuttle {
    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        if (call.isA(SqlKind.QUERY)) {
            return call;
        }
        CallCopyingArgHandler operands = new CallCopyingArgHandler(call, false);
        call.getOperator().acceptCall(this, call, true, operands);
        return operands.result();
    }
}
