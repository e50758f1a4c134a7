package dev.reckon.optimizer.interpret.range;

import java.util.List;
import org.apache.calcite.rex.RexCall;

/** How a function bounds its result. Plans are rewritten on its word, so it may say too much but never too little. */
@FunctionalInterface
public interface BoundsRule {
    /**
     * At least every result of a call, NULL included if it can be one, in the {@link ValueTypes#of value type} of the
     * call.
     *
     * @param arguments what each operand may hold; none is empty
     */
    ValueSet results(RexCall call, List<ValueSet> arguments);

    /** The rule of a function that is NULL just when an argument is, from one that need not think of NULL. */
    static BoundsRule strict(BoundsRule onValues) {
        return (call, arguments) -> {
            boolean anyNull = false;
            for (ValueSet argument : arguments) {
                if (!argument.hasValues()) {
                    return ValueSet.NULL;
                }
                anyNull |= argument.hasNull();
            }
            return onValues.results(call, arguments).withNull(anyNull);
        };
    }
}
