package dev.reckon.optimizer.interpret;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function of one row's values that is NULL just when one of them is. */
@FunctionalInterface
interface Scalar {
    /** The result, or null if the row fails. It may also throw {@link ArithmeticException}, which is slower. */
    @Nullable
    Value apply(Value[] arguments);

    default Evaluated onRows(List<Evaluated> operands, ValueType resultType) {
        long[] failures = operands.getFirst().failures().clone();
        for (Evaluated operand : operands) {
            failures = Masks.or(failures, operand.failures());
        }
        VectorBuilder results = new VectorBuilder(resultType);
        Value[] arguments = new Value[operands.size()];
        for (int row = 0; row < operands.getFirst().vector().size(); row++) {
            Value result = null;
            if (read(operands, row, arguments)) {
                result = applyOrFail(arguments);
                if (result == null) {
                    Masks.add(failures, row);
                }
            }
            results.add(result);
        }
        return new Evaluated(results.build(), failures);
    }

    private @Nullable Value applyOrFail(Value[] arguments) {
        try {
            return apply(arguments);
        } catch (ArithmeticException overflow) {
            return null;
        }
    }

    private static boolean read(List<Evaluated> operands, int row, Value[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            Value value = operands.get(i).vector().value(row);
            if (value == null) {
                return false;
            }
            arguments[i] = value;
        }
        return true;
    }
}
