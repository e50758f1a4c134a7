package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import dev.reckon.rules.expression.Conjuncts;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.util.ImmutableBitSet;

/** A filter narrows the columns that it tests, and thins the others. */
final class FilterFormula implements Formula {
    private final NodeEstimate input;
    private final Filter filter;
    private final Supplier<Narrowing> narrowing;

    FilterFormula(NodeEstimate input, Filter filter) {
        this.input = input;
        this.filter = filter;
        this.narrowing = Suppliers.memoize(() -> new Narrowing(input.scope(), Conjuncts.of(filter.getCondition())));
    }

    @Override
    public RowEstimate rows() {
        return input.rows().times(narrowing.get().selectivity().trueFraction());
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        ColumnEstimate column = narrowing.get().result(field, input.count(), rows);
        ColumnEstimate before = input.column(field);
        double share = column.distinct()
                / column.values().domain()
                / (before.distinct() / before.values().domain());
        return share < Subset.LARGEST_SHARE && share > 0 && !column.values().isGuessed()
                ? column.inside(List.of(new Subset.Filtered(filter, field, share)))
                : column;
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
