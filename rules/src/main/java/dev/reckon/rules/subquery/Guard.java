package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Effects;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The conditions under which a row reaches a branch of a CASE or COALESCE: one, and those before it. */
record Guard(RexNode condition, @Nullable Guard before) {
    /** Gives the guard of each operand of a call in turn. */
    static final class Branches {
        private final RexBuilder builder;
        private final RexCall call;
        private @Nullable Guard reached;

        Branches(RexBuilder builder, RexCall call, @Nullable Guard around) {
            this.builder = builder;
            this.call = call;
            this.reached = around;
        }

        /** Of the operand that follows these. */
        @Nullable
        Guard after(List<RexNode> operands) {
            int next = operands.size();
            if (next == 0) {
                return reached;
            }
            if (call.isA(SqlKind.COALESCE) || call.isA(SqlKind.NVL)) {
                reached = new Guard(builder.makeCall(SqlStdOperatorTable.IS_NULL, operands.get(next - 1)), reached);
            } else if (next % 2 == 1) {
                return new Guard(operands.get(next - 1), reached);
            } else {
                reached = new Guard(builder.makeCall(SqlStdOperatorTable.IS_NOT_TRUE, operands.get(next - 2)), reached);
            }
            return reached;
        }
    }

    /** Whether a row reaches the branch. Each condition is tested only for the rows that the query tests it for. */
    RexNode taken(RexBuilder builder) {
        RexNode taken = builder.makeLiteral(true);
        for (Guard guard = this; guard != null; guard = guard.before) {
            CannotDecorrelate.unless(Effects.isMovable(guard.condition));
            taken = builder.makeCall(SqlStdOperatorTable.CASE, guard.condition, taken, builder.makeLiteral(false));
        }
        return taken;
    }
}
