package dev.reckon.engine.backend.sql;

import dev.reckon.rules.plan.Plans;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Takes the empty set out of grouping sets. In a correlated subquery DuckDB loses that set's row where there is no
 * input, though not the row of an aggregate without keys.
 */
final class GrandTotal {
    private GrandTotal() {}

    static boolean isAmongSets(Aggregate aggregate) {
        return aggregate.getGroupCount() > 0 && aggregate.hasEmptyGroup();
    }

    /** The same rows, as a union of the other sets' and the total. */
    static RelNode apart(Aggregate aggregate) {
        RelNode input = aggregate.getInput();
        RelNode groups = LogicalAggregate.create(
                input,
                List.of(),
                aggregate.getGroupSet(),
                aggregate.getGroupSets().stream().filter(set -> !set.isEmpty()).toList(),
                aggregate.getAggCallList().stream()
                        .map(call -> call.adaptTo(input, call.getArgList(), call.filterArg, true, false))
                        .toList());
        return LogicalUnion.create(
                List.of(Plans.projectAs(groups, Plans.columns(groups), aggregate.getRowType()), total(aggregate)),
                true);
    }

    private static RelNode total(Aggregate aggregate) {
        RexBuilder builder = aggregate.getCluster().getRexBuilder();
        RelNode total = Plans.aggregate(
                aggregate.getInput(),
                ImmutableBitSet.of(),
                aggregate.getAggCallList().stream()
                        .filter(call -> !isGrouping(call))
                        .toList());
        List<RexNode> columns = new ArrayList<>();
        Plans.columns(aggregate)
                .subList(0, aggregate.getGroupCount())
                .forEach(key -> columns.add(builder.makeNullLiteral(key.getType())));
        int next = 0;
        for (AggregateCall call : aggregate.getAggCallList()) {
            long noneGrouped = (1L << call.getArgList().size()) - 1;
            columns.add(
                    isGrouping(call)
                            ? builder.makeExactLiteral(BigDecimal.valueOf(noneGrouped), call.getType())
                            : Plans.column(total, next++));
        }
        return Plans.projectAs(total, columns, aggregate.getRowType());
    }

    private static boolean isGrouping(AggregateCall call) {
        return call.getAggregation().getKind() == SqlKind.GROUPING;
    }
}
