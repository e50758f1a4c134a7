package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import dev.reckon.rules.expression.Conjuncts;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A filter narrows the columns that it tests, and thins the others. */
final class FilterFormula implements Formula {
    private final NodeEstimate input;
    private final Supplier<Narrowing> narrowing;

    FilterFormula(NodeEstimate input, RexNode condition) {
        this.input = input;
        this.narrowing = Suppliers.memoize(() -> new Narrowing(input.scope(), Conjuncts.of(condition)));
    }

    @Override
    public RowEstimate rows() {
        return input.rows().times(narrowing.get().selectivity().trueFraction());
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        return narrowing.get().result(field, input.count(), rows);
    }

    @Override
    public RowEstimate groups(ImmutableBitSet fields, RowEstimate rows) {
        return RowEstimate.formula(
                Chance.valuesLeft(input.groups(fields).rows(), input.count(), rows.rows() / input.count()));
    }

    @Override
    public List<Key> keys() {
        return input.keys();
    }
}
