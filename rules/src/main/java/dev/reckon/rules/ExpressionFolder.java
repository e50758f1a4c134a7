package dev.reckon.rules;

import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Nulls;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutor;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Folds one expression from its leaves up, in linear time. The result may be NOT NULL where the original was not. */
final class ExpressionFolder extends RexShuttle {
    private final RexBuilder builder;
    private final RexExecutor executor;

    ExpressionFolder(RexBuilder builder, RexExecutor executor) {
        this.builder = builder;
        this.executor = executor;
    }

    @Override
    public RexNode visitCall(RexCall original) {
        RexCall call = (RexCall) super.visitCall(original);
        RexNode simpler = switch (call.getKind()) {
            case AND, OR -> connective(call, call != original);
            case NOT -> negation(call);
            case CASE -> choice(call);
            case COALESCE -> firstPresent(call);
            case CAST -> Nulls.withoutNullableCast(call);
            case IS_NULL, IS_NOT_NULL -> nullTest(call);
            default -> call;
        };
        return simpler == call && isConstant(call) ? evaluate(call) : simpler;
    }

    private RexNode connective(RexCall call, boolean operandsChanged) {
        boolean isAnd = call.isA(SqlKind.AND);
        boolean rebuild = operandsChanged;
        for (RexNode operand : call.operands) {
            if (operand instanceof RexLiteral literal && !literal.isNull()) {
                if (literal.isAlwaysTrue() != isAnd) {
                    return literal;
                }
                rebuild = true;
            }
        }
        if (!rebuild) {
            return call;
        }
        return isAnd ? Conjuncts.and(builder, call.operands) : Conjuncts.or(builder, call.operands);
    }

    /**
     * Orderings are not negated: NOT (x &lt; 1) and x &gt;= 1 differ for NaN in some engines. Nor are tests of a row, which
     * with one NULL is neither NULL nor NOT NULL.
     */
    private RexNode negation(RexCall call) {
        if (!(call.operands.get(0) instanceof RexCall operand)
                || operand.operands.stream().anyMatch(part -> part.getType().isStruct())) {
            return call;
        }
        return switch (operand.getKind()) {
            case NOT -> operand.operands.get(0);
            case IS_NULL -> builder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, operand.operands);
            case IS_NOT_NULL -> builder.makeCall(SqlStdOperatorTable.IS_NULL, operand.operands);
            default -> call;
        };
    }

    private RexNode choice(RexCall call) {
        List<RexNode> operands = call.operands;
        List<RexNode> kept = new ArrayList<>(operands.size());
        RexNode otherwise = operands.get(operands.size() - 1);
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            if (!(operands.get(i) instanceof RexLiteral condition)) {
                kept.addAll(operands.subList(i, i + 2));
            } else if (condition.isAlwaysTrue()) {
                otherwise = operands.get(i + 1);
                break;
            }
        }
        kept.add(otherwise);
        return withOperands(call, kept);
    }

    private RexNode firstPresent(RexCall call) {
        List<RexNode> kept = new ArrayList<>(call.operands.size());
        for (RexNode operand : call.operands) {
            if (!RexLiteral.isNullLiteral(operand)) {
                kept.add(operand);
                if (!operand.getType().isNullable()) {
                    break;
                }
            }
        }
        return kept.isEmpty() ? builder.makeNullLiteral(call.type) : withOperands(call, kept);
    }

    /** A CASE or COALESCE with fewer operands. One that is left alone must have the call's type. */
    private RexNode withOperands(RexCall call, List<RexNode> operands) {
        if (operands.size() > 1) {
            return operands.size() == call.operands.size() ? call : call.clone(call.type, operands);
        }
        RexNode only = operands.get(0);
        return SqlTypeUtil.equalSansNullability(only.getType(), call.type)
                ? only
                : builder.makeAbstractCast(call.type, only, false).accept(this);
    }

    private RexNode nullTest(RexCall call) {
        RexNode operand = call.operands.get(0);
        return operand instanceof RexInputRef
                        && !operand.getType().isNullable()
                        && !operand.getType().isStruct()
                ? builder.makeLiteral(call.isA(SqlKind.IS_NOT_NULL))
                : call;
    }

    private static boolean isConstant(RexCall call) {
        for (RexNode operand : call.operands) {
            if (!(operand instanceof RexLiteral)) {
                return false;
            }
        }
        return !call.operands.isEmpty()
                && call.op.isDeterministic()
                && !call.op.isDynamicFunction()
                && SqlTypeUtil.isAtomic(call.type);
    }

    private RexNode evaluate(RexCall call) {
        List<RexNode> results = new ArrayList<>(1);
        executor.reduce(builder, List.of(call), results);
        RexNode result = Nulls.withoutNullableCast(results.get(0));
        return result instanceof RexLiteral ? result : call;
    }
}
