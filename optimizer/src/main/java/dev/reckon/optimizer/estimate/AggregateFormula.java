package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.rules.function.ByKeyFunction;
import java.util.List;
import java.util.stream.IntStream;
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
        // However frequent a value was, it now has at most a row for each combination of the other keys.
        double most = aggregate.getGroupSet().clear(inputField).toList().stream()
                .mapToDouble(other -> input.column(other).groups())
                .reduce(1, Chance::product);
        ColumnEstimate key = input.column(inputField);
        if (most < input.count()) {
            double nullRows = Math.min(most, key.nullFraction() * input.count());
            key = key.withValues(key.values().capped(most / input.count()))
                    .withNullFraction(
                            Math.min(nullRows / Math.max(rows, key.groups()), Math.max(0.5, key.nullFraction())));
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
        List<Integer> grouped = aggregate.getGroupSet().toList();
        List<Key> keys = Key.through(input.keys(), grouped);
        int[] varying = IntStream.range(0, grouped.size())
                .filter(field -> input.column(grouped.get(field)).range().onlyValue() == null)
                .toArray();
        keys.add(new Key(ImmutableBitSet.of(varying), false));
        return keys;
    }
}
