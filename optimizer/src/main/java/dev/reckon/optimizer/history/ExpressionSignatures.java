package dev.reckon.optimizer.history;

import java.util.List;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/** Signs expressions by what their columns hold rather than by where they stand, and whichever way round they go. */
record ExpressionSignatures(IntFunction<Signature> columns) {
    /** Conjuncts add up, so one filter with two has the signature of two filters with one each. */
    Signature ofConjuncts(RexNode condition) {
        Signature all = Signature.NOTHING;
        for (RexNode conjunct : RelOptUtil.conjunctions(condition)) {
            all = all.and(of(conjunct).as("where"));
        }
        return all;
    }

    Signature of(RexNode expression) {
        return switch (expression) {
            case RexInputRef column -> columns.apply(column.getIndex());
            case RexLiteral literal -> Signature.of(literal.toString());
            case RexFieldAccess access ->
                of(access.getReferenceExpr()).as("." + access.getField().getIndex());
            case RexOver over -> ofWindowCall(over);
            case RexSubQuery _ -> Signature.UNREPEATABLE;
            case RexCall call
            when call.getOperator().isDeterministic() && !call.getOperator().isDynamicFunction() -> ofCall(call);
            default -> Signature.UNREPEATABLE;
        };
    }

    private Signature ofCall(RexCall call) {
        List<RexNode> operands = call.getOperands();
        SqlKind kind = call.getKind();
        return switch (kind) {
            case AND, OR, EQUALS, NOT_EQUALS, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
                operands.stream()
                        .map(this::of)
                        .reduce(Signature.NOTHING, Signature::and)
                        .as(kind.name());
            case LESS_THAN, LESS_THAN_OR_EQUAL -> inOrder(operands).as(kind.name());
            case GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                inOrder(operands.reversed()).as(kind.reverse().name());
            default -> inOrder(operands).as(call.getOperator().getName() + ":" + call.getType());
        };
    }

    private Signature ofWindowCall(RexOver over) {
        return ofCall(over)
                .then(inOrder(over.getWindow().partitionKeys))
                .then(inOrder(
                        over.getWindow().orderKeys.stream().map(key -> key.left).toList()))
                .as(over.toString().replaceAll("\\$\\d+", "_"));
    }

    private Signature inOrder(List<RexNode> expressions) {
        return expressions.stream().map(this::of).reduce(Signature.NOTHING, Signature::then);
    }
}
