package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Finds the conjuncts that a hash join can use as keys. */
final class KeyEdges {
    private KeyEdges() {}

    /** The relations that the two operands of an equality read, or null if they share one or it is no equality. */
    static @Nullable Edge of(JoinGraph graph, RexNode conjunct) {
        if (!conjunct.isA(SqlKind.EQUALS) && !conjunct.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
            return null;
        }
        RexCall call = (RexCall) conjunct;
        ImmutableBitSet left = graph.relationsOf(Columns.of(call.getOperands().get(0)));
        ImmutableBitSet right = graph.relationsOf(Columns.of(call.getOperands().get(1)));
        return left.isEmpty() || right.isEmpty() || left.intersects(right) ? null : new Edge(left, right);
    }

    static boolean isKeyed(JoinGraph graph, DirectedJoin join) {
        for (RexNode conjunct : Conjuncts.of(join.condition())) {
            // NOT IN is an anti join on (a = b) IS NOT FALSE, which hashes with its NULLs kept aside.
            Edge equality = of(
                    graph,
                    conjunct.isA(SqlKind.IS_NOT_FALSE)
                            ? ((RexCall) conjunct).getOperands().getFirst()
                            : conjunct);
            if (equality != null && equality.connects(join.left(), join.right())) {
                return true;
            }
        }
        return false;
    }
}
