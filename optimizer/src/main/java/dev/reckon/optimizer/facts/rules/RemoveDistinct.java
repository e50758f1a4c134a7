package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.facts.NodeFacts;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * Removes a DISTINCT or GROUP BY whose groups have one row each, and the DISTINCT of a call whose values cannot repeat.
 *
 * <pre>
 * Aggregate(by id, SUM(x), t), id a key  =>  Project(id, x, t)
 * COUNT(DISTINCT id), id a key           =>  COUNT(id)
 * </pre>
 */
final class RemoveDistinct extends NodeRule<LogicalAggregate> {
    private final Facts facts;

    RemoveDistinct(Facts facts) {
        super(LogicalAggregate.class);
        this.facts = facts;
    }

    @Override
    protected RelNode rewrite(LogicalAggregate aggregate) {
        if (aggregate.getGroupSets().size() > 1) {
            return aggregate;
        }
        NodeFacts input = facts.of(aggregate.getInput());
        RelNode ungrouped =
                aggregate.getGroupCount() > 0 && input.isUnique(aggregate.getGroupSet()) ? ungrouped(aggregate) : null;
        if (ungrouped != null) {
            return ungrouped;
        }
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        calls.replaceAll(call -> call.isDistinct()
                        && call.getAggregation().getDistinctOptionality() == Optionality.OPTIONAL
                        && input.isUnique(aggregate.getGroupSet().union(ImmutableBitSet.of(call.getArgList())))
                ? call.withDistinct(false)
                : call);
        return calls.equals(aggregate.getAggCallList())
                ? aggregate
                : aggregate.copy(
                        aggregate.getTraitSet(),
                        aggregate.getInput(),
                        aggregate.getGroupSet(),
                        aggregate.getGroupSets(),
                        calls);
    }

    private static @Nullable RelNode ungrouped(Aggregate aggregate) {
        RelNode input = aggregate.getInput();
        List<RexNode> outputs = new ArrayList<>();
        aggregate.getGroupSet().forEachInt(column -> outputs.add(Plans.column(input, column)));
        for (AggregateCall call : aggregate.getAggCallList()) {
            RexNode value = call.hasFilter() || call.getArgList().size() > 1 ? null : ofOneRow(call, input);
            if (value == null) {
                return null;
            }
            outputs.add(value);
        }
        return Plans.projectAs(input, outputs, aggregate.getRowType());
    }

    private static @Nullable RexNode ofOneRow(AggregateCall call, RelNode input) {
        return switch (call.getAggregation().getKind()) {
            case MIN, MAX, SUM, AVG, ANY_VALUE, SINGLE_VALUE ->
                Plans.column(input, call.getArgList().getFirst());
            case COUNT -> count(call, input);
            default -> null;
        };
    }

    private static @Nullable RexNode count(AggregateCall call, RelNode input) {
        RexBuilder builder = input.getCluster().getRexBuilder();
        RexNode one = builder.makeExactLiteral(BigDecimal.ONE, call.getType());
        if (call.getArgList().isEmpty()) {
            return one;
        }
        RexNode counted = Plans.column(input, call.getArgList().getFirst());
        return counted.getType().isStruct()
                ? null
                : builder.makeCall(
                        SqlStdOperatorTable.CASE,
                        builder.makeCall(SqlStdOperatorTable.IS_NULL, counted),
                        builder.makeExactLiteral(BigDecimal.ZERO, call.getType()),
                        one);
    }
}
