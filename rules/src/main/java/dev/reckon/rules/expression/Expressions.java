package dev.reckon.rules.expression;

import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexLambda;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;

/** Searches an expression. */
public final class Expressions {
    private Expressions() {}

    /** Whether the expression or any part of it passes a test. The plans of subqueries are not entered. */
    public static boolean any(RexNode expression, Predicate<RexNode> test) {
        if (test.test(expression)) {
            return true;
        }
        if (expression instanceof RexCall call) {
            return any(call.operands, test) || (call instanceof RexOver over && any(over.getWindow(), test));
        }
        if (expression instanceof RexFieldAccess access) {
            return any(access.getReferenceExpr(), test);
        }
        return expression instanceof RexLambda lambda && any(lambda.getExpression(), test);
    }

    /** Whether any part of any of the expressions passes a test. */
    public static boolean any(List<? extends RexNode> expressions, Predicate<RexNode> test) {
        for (int i = 0; i < expressions.size(); i++) {
            if (any(expressions.get(i), test)) {
                return true;
            }
        }
        return false;
    }

    private static boolean any(RexWindow window, Predicate<RexNode> test) {
        for (RexFieldCollation key : window.orderKeys) {
            if (any(key.getKey(), test)) {
                return true;
            }
        }
        return any(window.partitionKeys, test)
                || any(window.getLowerBound(), test)
                || any(window.getUpperBound(), test);
    }

    private static boolean any(RexWindowBound bound, Predicate<RexNode> test) {
        RexNode offset = bound.getOffset();
        return offset != null && any(offset, test);
    }
}
