package dev.reckon.optimizer.order.search;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.ARG_MIN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.AVG;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COUNT;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MAX;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MIN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.NULLIF;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.PLUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUM;

import dev.reckon.rules.function.ByKeyFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilder.AggCall;
import org.apache.calcite.util.ImmutableBitSet;

/** Puts an aggregate of every kind of call on top of some joins. */
final class RandomAggregates {
    private RandomAggregates() {}

    static RelNode over(RelNode joins, RandomJoins source, Random random) {
        RelBuilder builder = RelFactories.LOGICAL_BUILDER
                .create(joins.getCluster(), null)
                .transform(config -> config.withSimplify(false).withAggregateUnique(true))
                .push(joins);
        List<AggCall> calls = new ArrayList<>();
        for (int i = random.nextInt(4); i >= 0; i--) {
            AggCall call = call(builder, source.column(joins), source, random);
            calls.add(random.nextInt(5) == 0 ? call.filter(builder.call(IS_NOT_NULL, source.column(joins))) : call);
        }
        List<RexNode> keys = List.of(source.column(joins), builder.call(IS_NOT_NULL, source.column(joins)));
        RelBuilder.GroupKey groups = switch (random.nextInt(5)) {
            case 0 -> builder.groupKey(keys, List.of(keys, keys.subList(0, 1), List.of()));
            case 1 -> builder.groupKey(keys);
            case 2 -> builder.groupKey(source.orZero(keys.getFirst()));
            case 3 -> builder.groupKey(keys.getFirst());
            default -> builder.groupKey(ImmutableBitSet.of());
        };
        return builder.aggregate(groups, calls).build();
    }

    /** The value of a by-key call follows from its key, so that ties do not matter. */
    private static AggCall call(RelBuilder builder, RexNode column, RandomJoins source, Random random) {
        RexNode other = source.column(builder.peek());
        return switch (random.nextInt(13)) {
            case 0 -> builder.aggregateCall(COUNT, column);
            case 1 -> builder.aggregateCall(COUNT, column).distinct();
            case 2 -> builder.aggregateCall(SUM, column);
            case 3 -> builder.aggregateCall(SUM, source.orZero(column));
            case 4 -> builder.aggregateCall(SUM, builder.call(PLUS, column, other));
            case 5 -> builder.aggregateCall(SUM, builder.call(NULLIF, column, other));
            case 6 -> builder.aggregateCall(AVG, column);
            case 7 -> builder.aggregateCall(AVG, column).distinct();
            case 8 -> builder.aggregateCall(MIN, column);
            case 9 -> builder.aggregateCall(MAX, source.orZero(column));
            case 10 ->
                builder.aggregateCall(ByKeyFunction.MAX_BY, builder.call(NULLIF, column, builder.literal(3)), column);
            case 11 -> builder.aggregateCall(ARG_MIN, builder.call(NULLIF, column, builder.literal(0)), column);
            default -> builder.aggregateCall(COUNT);
        };
    }
}
