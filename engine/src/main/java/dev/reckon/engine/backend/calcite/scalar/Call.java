package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Casts;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** A call whose operands are compiled. */
record Call(RexCall rex, List<Scalar> operands) {
    RelDataType type() {
        return rex.getType();
    }

    RelDataType type(int operand) {
        return rex.operands.get(operand).getType();
    }

    Scalar operand(int operand) {
        return operands.get(operand);
    }

    /** An operand in the type of the result. */
    Scalar widened(int operand) {
        return as(operand, type());
    }

    Scalar as(int operand, RelDataType to) {
        RelDataType from = type(operand);
        return Casts.isIdentity(from, to)
                ? operand(operand)
                : operand(operand).then(value -> Casts.cast(value, from, to));
    }

    /** A function of all operands that is NULL if any is. */
    Scalar strict(Function<Object[], @Nullable Object> function) {
        return (row, outer) -> {
            Object[] values = Scalar.evaluateAll(operands, row, outer);
            return Arrays.stream(values).anyMatch(Objects::isNull) ? null : function.apply(values);
        };
    }
}
