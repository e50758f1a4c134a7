package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Drops a join condition's care for NULLs that cannot occur, which makes NOT IN a plain anti join.
 *
 * <pre>
 * (a.k = b.k) IS NOT FALSE, neither NULL             =>  a.k = b.k
 * a.k IS NOT DISTINCT FROM b.k, one of them not NULL  =>  a.k = b.k
 * </pre>
 */
final class UsePlainEquality extends NodeRule<LogicalJoin> {
    private final Facts facts;

    UsePlainEquality(Facts facts) {
        super(LogicalJoin.class);
        this.facts = facts;
    }

    @Override
    protected RelNode rewrite(LogicalJoin join) {
        // A mark tells false from NULL.
        if (join.getJoinType() == JoinRelType.LEFT_MARK || join.getCondition().isA(SqlKind.EQUALS)) {
            return join;
        }
        List<RexNode> written = Conjuncts.of(join.getCondition());
        List<RexNode> plain = Conjuncts.of(join.getCondition());
        plain.replaceAll(conjunct -> conjunct instanceof RexCall call ? plain(call, join) : conjunct);
        if (plain.equals(written)) {
            return join;
        }
        RexNode condition = Conjuncts.and(join.getCluster().getRexBuilder(), plain);
        return Plans.rejoin(join, join.getLeft(), join.getRight(), join.getJoinType(), condition);
    }

    private RexNode plain(RexCall call, LogicalJoin join) {
        if (call.isA(SqlKind.IS_NOT_FALSE) && isNeverNull(call.operands.getFirst(), join)) {
            return call.operands.getFirst();
        }
        if (call.isA(SqlKind.IS_NOT_DISTINCT_FROM)
                && call.operands.stream().allMatch(UsePlainEquality::isScalar)
                && call.operands.stream().anyMatch(operand -> isNeverNull(operand, join))) {
            return join.getCluster().getRexBuilder().makeCall(SqlStdOperatorTable.EQUALS, call.operands);
        }
        return call;
    }

    /** Rows and arrays may hold NULLs inside. */
    private static boolean isScalar(RexNode operand) {
        return !operand.getType().isStruct()
                && operand.getType().getComponentType() == null
                && operand.getType().getKeyType() == null;
    }

    private boolean isNeverNull(RexNode expression, LogicalJoin join) {
        return !facts.bounds().of(expression, facts.pairs(join)).hasNull();
    }
}
