package dev.reckon.rules.expression;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Splits and builds ANDs and ORs in the order written, with no hashing, type inference or simplification. */
public final class Conjuncts {
    private Conjuncts() {}

    /** The operands of nested ANDs, without any TRUE, in a new list. */
    public static List<RexNode> of(RexNode condition) {
        return flatten(condition, SqlKind.AND, new ArrayList<>());
    }

    /** The operands of nested ORs, without any FALSE, in a new list. */
    public static List<RexNode> disjunctsOf(RexNode condition) {
        return flatten(condition, SqlKind.OR, new ArrayList<>());
    }

    /** One flat AND; TRUE for no operands. */
    public static RexNode and(RexBuilder builder, Collection<? extends RexNode> operands) {
        return connect(builder, SqlStdOperatorTable.AND, operands);
    }

    /** One flat OR; FALSE for no operands. */
    public static RexNode or(RexBuilder builder, Collection<? extends RexNode> operands) {
        return connect(builder, SqlStdOperatorTable.OR, operands);
    }

    /** The call with no AND directly inside an AND, nor OR inside an OR, as Calcite demands of conditions. */
    static RexNode flattened(RexCall call) {
        SqlKind kind = call.getKind();
        if ((kind != SqlKind.AND && kind != SqlKind.OR)
                || call.operands.stream().noneMatch(part -> part.isA(kind))) {
            return call;
        }
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : call.operands) {
            operands.addAll(operand.isA(kind) ? ((RexCall) operand).operands : List.of(operand));
        }
        return call.clone(call.type, operands);
    }

    private static RexNode connect(RexBuilder builder, SqlOperator connective, Collection<? extends RexNode> operands) {
        List<RexNode> flat = new ArrayList<>(operands.size());
        for (RexNode operand : operands) {
            flatten(operand, connective.kind, flat);
        }
        if (flat.size() <= 1) {
            return flat.isEmpty() ? builder.makeLiteral(connective.kind == SqlKind.AND) : flat.get(0);
        }
        RelDataType type = flat.get(0).getType();
        for (int i = 1; i < flat.size() && !type.isNullable(); i++) {
            type = flat.get(i).getType();
        }
        return builder.makeCall(type, connective, flat);
    }

    private static List<RexNode> flatten(RexNode node, SqlKind connective, List<RexNode> into) {
        if (node.getKind() == connective) {
            for (RexNode operand : ((RexCall) node).operands) {
                flatten(operand, connective, into);
            }
        } else if (!isNeutral(node, connective)) {
            into.add(node);
        }
        return into;
    }

    private static boolean isNeutral(RexNode node, SqlKind connective) {
        return node instanceof RexLiteral && (connective == SqlKind.AND ? node.isAlwaysTrue() : node.isAlwaysFalse());
    }
}
