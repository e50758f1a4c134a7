package dev.reckon.optimizer.interpret.range;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * A condition that depends on nothing but the value of one deterministic expression.
 *
 * @param operand that expression, most often a column
 * @param whenTrue its values for which the condition is true
 * @param whenFalse those for which it is false; for the rest it is NULL
 */
public record Restriction(RexNode operand, ValueSet whenTrue, ValueSet whenFalse) {
    /** True within a set, NULL for NULL, and otherwise false. */
    public static Restriction within(RexNode operand, ValueSet values) {
        return new Restriction(operand, values, values.otherValues());
    }

    /** The AND of one or more restrictions of the same operand. */
    public static Restriction and(List<Restriction> terms) {
        if (terms.size() == 1) {
            return terms.getFirst();
        }
        List<ValueSet> trues = new ArrayList<>(terms.size());
        List<ValueSet> falses = new ArrayList<>(terms.size());
        for (Restriction term : terms) {
            trues.add(term.whenTrue);
            falses.add(term.whenFalse);
        }
        return new Restriction(terms.getFirst().operand, ValueSet.intersection(trues), ValueSet.union(falses));
    }

    /** The OR of one or more restrictions of the same operand. */
    public static Restriction or(List<Restriction> terms) {
        return and(terms.stream().map(Restriction::not).toList()).not();
    }

    /** Whether the operand is a bare column. */
    public boolean isOfColumn() {
        return operand instanceof RexInputRef;
    }

    public Restriction not() {
        return new Restriction(operand, /* whenTrue= */ whenFalse, /* whenFalse= */ whenTrue);
    }

    /** This condition {@code IS TRUE}. */
    public Restriction isTrue() {
        return new Restriction(operand, whenTrue, whenTrue.complement());
    }

    /** Whether the condition is NULL for any of some values. For a few ranges, it is quick however long the lists. */
    boolean isNullFor(ValueSet values) {
        if (values.hasNull() && !whenTrue.hasNull() && !whenFalse.hasNull()) {
            return true;
        }
        return !whenTrue.wasComplementedTo(whenFalse) && values.intersects(whenNull());
    }

    /** The operand's values for which the condition is NULL. */
    public ValueSet whenNull() {
        return whenTrue.complement().minus(whenFalse);
    }
}
