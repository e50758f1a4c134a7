package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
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

    /** How a directed join can run on a target. */
    static Link linkOf(JoinGraph graph, DirectedJoin join, Target target) {
        boolean equates = false;
        boolean isNotIn = false;
        for (RexNode conjunct : Conjuncts.of(join.condition())) {
            equates |= isKey(graph, conjunct, join);
            // NOT IN is an anti join on (a = b) IS NOT FALSE, which hashes its right with the NULLs kept aside.
            isNotIn |= conjunct.isA(SqlKind.IS_NOT_FALSE)
                    && isKey(graph, ((RexCall) conjunct).getOperands().getFirst(), join);
        }
        boolean canBuildLeft = switch (join.type()) {
            case LEFT -> true;
            case SEMI, ANTI -> equates && !isNotIn && target.can(Capability.BUILD_ON_RETURNED_SIDE);
            default -> false;
        };
        return new Link(join, false, equates || isNotIn, canBuildLeft);
    }

    private static boolean isKey(JoinGraph graph, RexNode conjunct, DirectedJoin join) {
        Edge equality = of(graph, conjunct);
        return equality != null && equality.connects(join.left(), join.right());
    }
}
