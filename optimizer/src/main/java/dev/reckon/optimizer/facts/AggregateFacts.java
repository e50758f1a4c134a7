package dev.reckon.optimizer.facts;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.interpret.range.ExpressionBounds;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.value.ValueType;
import java.util.Arrays;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;

/** The facts of an aggregate. */
record AggregateFacts(Aggregate aggregate, NodeFacts input, ExpressionBounds bounds) {
    NodeFacts derive() {
        if (input.isEmpty() && !aggregate.hasEmptyGroup()) {
            return NodeFacts.empty(Plans.width(aggregate));
        }
        RowBounds row = new RowBounds(
                Plans.width(aggregate),
                field -> field < aggregate.getGroupCount()
                        ? key(aggregate.getGroupSet().nth(field))
                        : call(aggregate.getAggCallList().get(field - aggregate.getGroupCount())));
        return new NodeFacts(row, aggregate.hasEmptyGroup() || input.minRows() > 0 ? 1 : 0, this::uniqueness);
    }

    private ValueSet key(int column) {
        boolean inEverySet = aggregate.getGroupSets().stream().allMatch(set -> set.get(column));
        return inEverySet ? input.column(column) : input.column(column).withNull(true);
    }

    private ValueSet call(AggregateCall call) {
        if (isPartial()) {
            return ValueSet.ALL;
        }
        boolean seesRows = !call.hasFilter() && (!aggregate.hasEmptyGroup() || input.minRows() > 0);
        boolean seesValues = seesRows
                && call.getArgList().stream()
                        .noneMatch(column -> input.column(column).hasNull());
        ValueSet values = switch (call.getAggregation().getKind()) {
            case COUNT ->
                NumberLine.convert(
                        call.isApproximate() ? ValueSet.NOT_NULL : Limits.longs(seesValues ? 1 : 0, input.maxRows()),
                        ValueType.INTEGER,
                        ValueTypes.of(call.getType()));
            case MIN, MAX, ANY_VALUE, SINGLE_VALUE -> oneOfItsValues(call).withNull(!seesValues);
            case SUM, AVG -> ValueSet.NOT_NULL.withNull(!seesValues);
            default -> ValueSet.ALL;
        };
        return bounds.ofType(call.getType(), values);
    }

    private ValueSet oneOfItsValues(AggregateCall call) {
        if (call.getArgList().size() != 1) {
            return ValueSet.NOT_NULL;
        }
        int column = call.getArgList().getFirst();
        return Casts.coerce(Facts.type(aggregate.getInput(), column), call.getType(), input.column(column));
    }

    private Uniqueness uniqueness() {
        if (isPartial()) {
            return Uniqueness.ofAtMost(NodeFacts.UNBOUNDED);
        }
        if (aggregate.getGroupSets().size() > 1) {
            return Uniqueness.ofAtMost(LongMath.saturatedMultiply(
                    Math.max(1, input.maxRows()), aggregate.getGroupSets().size()));
        }
        if (aggregate.getGroupCount() == 0) {
            return Uniqueness.ofAtMost(1);
        }
        int[] targets = new int[input.row().width()];
        Arrays.setAll(targets, aggregate.getGroupSet()::indexOf);
        return input.uniqueness().project(targets, input.row()).distinctOn(aggregate.getGroupCount());
    }

    private boolean isPartial() {
        return aggregate instanceof PhysicalAggregate half && half.step() == PhysicalAggregate.Step.PARTIAL;
    }
}
