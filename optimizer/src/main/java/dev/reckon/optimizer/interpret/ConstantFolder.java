package dev.reckon.optimizer.interpret;

import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.stats.value.Value;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutor;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Folds constant expressions in microseconds. It leaves alone what would fail, and what an engine with the given
 * semantics might compute differently. Thread-safe.
 */
public final class ConstantFolder implements RexExecutor {
    private final Interpreter interpreter;

    public ConstantFolder(Semantics semantics) {
        this.interpreter = new Interpreter(semantics);
    }

    @Override
    public void reduce(RexBuilder builder, List<RexNode> constants, List<RexNode> reduced) {
        constants.forEach(constant -> reduced.add(fold(builder, constant)));
    }

    /** A literal of the expression's type, though nullable only if NULL; or the expression itself. */
    public RexNode fold(RexBuilder builder, RexNode constant) {
        if (!(constant instanceof RexCall call)) {
            return constant;
        }
        Evaluated result = interpreter.evaluate(call, 1, _ -> null);
        if (result.hasFailed(0)) {
            return constant;
        }
        Value value = result.vector().isNull(0) ? null : result.vector().value(0);
        if (value == null) {
            return builder.makeNullLiteral(call.getType());
        }
        RexLiteral literal = mayBeNegativeZero(call, value) ? null : Literals.literal(builder, value, call.getType());
        return literal != null
                        && SqlTypeUtil.equalSansNullability(builder.getTypeFactory(), literal.getType(), call.getType())
                ? literal
                : constant;
    }

    /** Values do not tell -0.0 from 0.0, but a query's output does. */
    private static boolean mayBeNegativeZero(RexCall call, Value value) {
        return value.equals(Value.of(0.0))
                && !(call.isA(SqlKind.CAST)
                        && SqlTypeUtil.isExactNumeric(call.operands.getFirst().getType()));
    }
}
