package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.rules.function.ByKeyFunction;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** An aggregate has a row for each combination of the keys of each grouping set. The keys keep their values. */
record AggregateFormula(NodeEstimate input, Aggregate aggregate) implements Formula {
    @Override
    public RowEstimate rows() {
        if (aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
            return RowEstimate.formula(aggregate.getGroupSets().stream()
                    .mapToDouble(keys -> input.groups(keys).rows())
                    .sum());
        }
        return aggregate.getGroupSet().isEmpty()
                ? new RowEstimate(1, RowEstimate.Source.FACT)
                : input.groups(aggregate.getGroupSet());
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        return field < aggregate.getGroupCount()
                ? key(aggregate.getGroupSet().nth(field), rows)
                : result(aggregate.getAggCallList().get(field - aggregate.getGroupCount()), rows);
    }

    private ColumnEstimate key(int inputField, double rows) {
        ColumnEstimate key = input.column(inputField);
        if (aggregate.getGroupCount() == 1) {
            // Frequent values are no more frequent than others now, and NULL makes one row.
            key = key.withValues(key.values().evened())
                    .withNullFraction(key.nullFraction() > 0 ? 1 / Math.max(rows, key.groups()) : 0);
        }
        double rolledUp = aggregate.getGroupSets().stream()
                .filter(keys -> !keys.get(inputField))
                .mapToDouble(keys -> input.groups(keys).rows())
                .sum();
        return key.padded(Math.min(1, rolledUp / rows));
    }

    private ColumnEstimate result(AggregateCall call, double rows) {
        double mean = Math.max(1, input.count() * aggregate.getGroupSets().size() / rows);
        ColumnEstimate argument = call.getArgList().isEmpty()
                ? null
                : input.column(call.getArgList().getFirst());
        if (call.isDistinct() && argument != null) {
            mean = Math.max(1, Chance.valuesDrawn(argument.distinct(), mean));
        }
        GroupSizes sizes = aggregate.getGroupCount() == 1 && !call.isDistinct()
                ? GroupSizes.byKey(
                        rows, mean, input.column(aggregate.getGroupSet().nth(0)).values())
                : GroupSizes.byChance(rows, mean);
        if (call.hasFilter()) {
            sizes = sizes.filtered(input.column(call.filterArg).share(ValueSet.TRUE));
        }
        SqlKind function = ByKeyFunction.policyOf(call.getAggregation()) != null
                ? SqlKind.ARG_MAX
                : call.getAggregation().getKind();
        return sizes.aggregate(function, argument, call.getType());
    }

    @Override
    public RowEstimate groups(ImmutableBitSet fields, RowEstimate rows) {
        return fields.length() <= aggregate.getGroupCount() && aggregate.getGroupType() == Aggregate.Group.SIMPLE
                ? input.groups(ImmutableBitSet.of(fields.toList().stream()
                        .map(aggregate.getGroupSet()::nth)
                        .toList()))
                : rows;
    }

    @Override
    public List<Key> keys() {
        boolean partial =
                aggregate instanceof PhysicalAggregate physical && physical.step() == PhysicalAggregate.Step.PARTIAL;
        if (partial || aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
            return List.of();
        }
        List<Key> keys = Key.through(input.keys(), aggregate.getGroupSet().toList());
        keys.add(new Key(ImmutableBitSet.range(aggregate.getGroupCount()), false));
        return keys;
    }
}
