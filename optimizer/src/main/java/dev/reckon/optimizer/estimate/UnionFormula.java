package dev.reckon.optimizer.estimate;

import java.util.List;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.util.ImmutableBitSet;

/** UNION adds its inputs' rows and mixes their columns. Without ALL, it then groups on every field. */
record UnionFormula(List<NodeEstimate> inputs, Union union) implements Formula {
    @Override
    public RowEstimate rows() {
        if (inputs.stream().allMatch(input -> input.rows().isEmpty())) {
            return inputs.getFirst().rows();
        }
        return RowEstimate.formula(
                union.all
                        ? inputs.stream()
                                .mapToDouble(input -> input.rows().rows())
                                .sum()
                        : combinations(everyField()));
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        return mixed(field);
    }

    @Override
    public RowEstimate groups(ImmutableBitSet fields, RowEstimate rows) {
        return RowEstimate.formula(combinations(fields));
    }

    @Override
    public List<Key> keys() {
        return union.all ? List.of() : List.of(new Key(everyField(), false));
    }

    private ColumnEstimate mixed(int field) {
        Mixture mixture =
                new Mixture(union.getRowType().getFieldList().get(field).getType());
        inputs.forEach(input -> mixture.add(input.column(field), input.rows().rows()));
        return mixture.column();
    }

    /** Each input brings its own, and they are shared only as far as the fields' values leave no room for all. */
    private double combinations(ImmutableBitSet fields) {
        double possible = fields.toList().stream()
                .mapToDouble(field -> mixed(field).groups())
                .reduce(1, Chance::product);
        return Math.min(
                possible,
                inputs.stream()
                        .mapToDouble(input -> input.groups(fields).rows())
                        .sum());
    }

    private ImmutableBitSet everyField() {
        return ImmutableBitSet.range(union.getRowType().getFieldCount());
    }
}
