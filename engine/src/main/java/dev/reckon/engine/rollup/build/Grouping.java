package dev.reckon.engine.rollup.build;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Collects an aggregate over expressions. Its fields are the keys, and then the calls. */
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

    /** Adds a call, unless it is there already, and returns the position of its field. */
    int add(SqlAggFunction function, RexNode... arguments) {
        return addWhere(null, function, arguments);
    }

    int addWhere(@Nullable RexNode filter, SqlAggFunction function, RexNode... arguments) {
        List<Integer> positions =
                Stream.of(arguments).map(argument -> placeIn(values, argument)).toList();
        return keys + placeIn(calls, new Call(function, positions, filter == null ? -1 : placeIn(values, filter)));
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

    private static <T> int placeIn(List<T> list, T item) {
        if (!list.contains(item)) {
            list.add(item);
        }
        return list.indexOf(item);
    }
}
