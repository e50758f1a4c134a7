package dev.reckon.optimizer.reaggregate;

import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** An aggregate over expressions, gathered call by call. Its keys come first, in its input as in its output. */
public final class AggregateDraft {
    private record Call(
            SqlAggFunction function,
            boolean distinct,
            boolean approximate,
            boolean ignoreNulls,
            List<Integer> arguments,
            int filter) {}

    private final RelNode input;
    private final int keyCount;
    private final List<RexNode> expressions;
    private final List<Call> calls = new ArrayList<>();

    /** Starts with no calls. */
    public AggregateDraft(RelNode input, List<RexNode> keys) {
        this.input = input;
        this.keyCount = keys.size();
        this.expressions = new ArrayList<>(keys);
    }

    /** Adds a call unless it is there already, and returns its field in the output. */
    public int add(SqlAggFunction function, List<RexNode> operands, @Nullable RexNode filter) {
        return add(new Call(
                function,
                false,
                false,
                false,
                operands.stream().map(this::place).toList(),
                place(filter)));
    }

    /** As {@link #add}, for a call that stays as written, with its arguments already placed. */
    public int addLike(AggregateCall call, List<Integer> arguments, @Nullable RexNode filter) {
        return add(new Call(
                call.getAggregation(),
                call.isDistinct(),
                call.isApproximate(),
                call.ignoreNulls(),
                arguments,
                place(filter)));
    }

    private int add(Call call) {
        return keyCount + indexOf(calls, call);
    }

    /** The field of the aggregate's input that holds an expression, or -1 for none. */
    public int place(@Nullable RexNode expression) {
        return expression == null ? -1 : indexOf(expressions, expression);
    }

    /** The aggregate, with these sets of its keys. */
    public RelNode build(List<ImmutableBitSet> groupSets) {
        RelNode projected = expressions.isEmpty() ? input : Plans.project(input, expressions);
        boolean hasEmptyGroup = groupSets.contains(ImmutableBitSet.of());
        Function<Call, AggregateCall> typed = call -> AggregateCall.create(
                SqlParserPos.ZERO,
                call.function,
                call.distinct,
                call.approximate,
                call.ignoreNulls,
                List.of(),
                call.arguments,
                call.filter,
                null,
                RelCollations.EMPTY,
                hasEmptyGroup,
                projected,
                null,
                null);
        return LogicalAggregate.create(
                projected,
                List.of(),
                ImmutableBitSet.range(keyCount),
                groupSets,
                calls.stream().map(typed).toList());
    }

    private static <T> int indexOf(List<T> list, T element) {
        if (!list.contains(element)) {
            list.add(element);
        }
        return list.indexOf(element);
    }
}
