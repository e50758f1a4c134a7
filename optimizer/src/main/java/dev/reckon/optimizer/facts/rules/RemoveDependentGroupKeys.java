package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.facts.NodeFacts;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Stops grouping by columns that the other keys determine.
 *
 * <pre>
 * Aggregate(by c.id, c.name, SUM(o.total)), id a key of c  =>  Aggregate(by c.id, SUM(o.total), ANY_VALUE(c.name))
 * </pre>
 */
final class RemoveDependentGroupKeys extends NodeRule<LogicalAggregate> {
    private final Facts facts;

    RemoveDependentGroupKeys(Facts facts) {
        super(LogicalAggregate.class);
        this.facts = facts;
    }

    @Override
    protected RelNode rewrite(LogicalAggregate aggregate) {
        if (aggregate.getGroupCount() < 2
                || aggregate.getGroupSets().size() > 1
                || aggregate.getAggCallList().stream()
                        .anyMatch(call -> call.getAggregation().getKind() == SqlKind.GROUPING)) {
            return aggregate;
        }
        ImmutableBitSet needed = neededKeys(aggregate);
        if (needed.equals(aggregate.getGroupSet())) {
            return aggregate;
        }
        RelNode input = aggregate.getInput();
        ImmutableBitSet dropped = aggregate.getGroupSet().except(needed);
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        dropped.forEachInt(column -> calls.add(Plans.call(SqlStdOperatorTable.ANY_VALUE, input, true, column)));
        RelNode grouped = Plans.aggregate(input, needed, calls);

        int afterCalls = needed.cardinality() + aggregate.getAggCallList().size();
        List<RexNode> outputs = new ArrayList<>();
        for (int column : aggregate.getGroupSet()) {
            outputs.add(Plans.column(
                    grouped, needed.get(column) ? needed.indexOf(column) : afterCalls + dropped.indexOf(column)));
        }
        outputs.addAll(Plans.columns(grouped).subList(needed.cardinality(), afterCalls));
        return Plans.projectAs(grouped, outputs, aggregate.getRowType());
    }

    /** One key always stays, as an aggregate with none gives a row even from no input. */
    private ImmutableBitSet neededKeys(LogicalAggregate aggregate) {
        NodeFacts input = facts.of(aggregate.getInput());
        ImmutableBitSet needed = aggregate.getGroupSet();
        for (int column : aggregate.getGroupSet().asList().reversed()) {
            ImmutableBitSet others = needed.clear(column);
            boolean opaque = ValueTypes.of(
                            Plans.column(aggregate.getInput(), column).getType())
                    .equals(ValueType.OPAQUE);
            if (!others.isEmpty() && !opaque && input.determines(others, column)) {
                needed = others;
            }
        }
        return needed;
    }
}
