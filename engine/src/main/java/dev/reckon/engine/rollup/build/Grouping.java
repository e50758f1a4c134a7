package dev.reckon.engine.rollup.build;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Collects an aggregate over expressions. Its fields are the keys, and then the calls in the order of their adding. */
final class Grouping {
    private record Call(SqlAggFunction function, List<Integer> arguments, int filter) {}

    private final Plan input;
    private final int keys;
    private final List<RexNode> values;
    private final List<Call> calls = new ArrayList<>();

    Grouping(Plan input, List<RexNode> keys) {
        this.input = input;
        this.keys = keys.size();
        this.values = new ArrayList<>(keys);
    }

    Grouping add(SqlAggFunction function, RexNode... arguments) {
        return addWhere(null, function, arguments);
    }

    Grouping addWhere(@Nullable RexNode filter, SqlAggFunction function, RexNode... arguments) {
        List<Integer> positions = new ArrayList<>();
        for (RexNode argument : arguments) {
            positions.add(positionOf(argument));
        }
        calls.add(new Call(function, positions, filter == null ? -1 : positionOf(filter)));
        return this;
    }

    Plan plan() {
        RelNode below = values.isEmpty() ? input.rel() : input.project(values).rel();
        List<AggregateCall> typed = calls.stream()
                .map(call -> AggregateCall.create(
                        call.function(),
                        false,
                        false,
                        false,
                        List.of(),
                        call.arguments(),
                        call.filter(),
                        null,
                        RelCollations.EMPTY,
                        keys == 0,
                        below,
                        null,
                        null))
                .toList();
        return new Plan(LogicalAggregate.create(below, List.of(), ImmutableBitSet.range(keys), null, typed));
    }

    private int positionOf(RexNode value) {
        if (!values.contains(value)) {
            values.add(value);
        }
        return values.indexOf(value);
    }
}
