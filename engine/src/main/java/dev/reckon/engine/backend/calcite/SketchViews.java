package dev.reckon.engine.backend.calcite;

import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.Collection;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Tells whether a plan can take stored sketches as views. Only the sketch functions read a view. Whatever else compares,
 * hashes or computes on a binary value needs it on the heap.
 */
public final class SketchViews {
    private SketchViews() {}

    /** Whether a plan only passes its binary values on, tests them for NULL, and gives them to sketch functions. */
    public static boolean suit(RelNode plan) {
        return !PlanSearch.anyNode(plan, SketchViews::readsBytes)
                && !PlanSearch.anyExpression(plan, SketchViews::readsBytes);
    }

    private static boolean readsBytes(RelNode node) {
        return switch (node) {
            case Project _, Filter _, Join _, SharedPlan _, BucketExchange _ -> false;
            case Union union when union.all -> false;
            case Sort sort -> anyBinary(sort.getSortExps());
            case BucketSort sort -> anyBinary(sort.getInput(), RelCollations.ordinals(sort.order()));
            case Aggregate aggregate ->
                anyBinary(aggregate.getInput(), aggregate.getGroupSet().asList())
                        || aggregate.getAggCallList().stream().anyMatch(call -> readsBytes(call, aggregate.getInput()));
            default -> node.getInputs().stream().anyMatch(input -> anyBinary(Plans.columns(input)));
        };
    }

    private static boolean readsBytes(AggregateCall call, RelNode input) {
        boolean merges = call.getAggregation() instanceof SketchAggregate sketch && sketch.merges();
        return call.distinctKeys != null
                || anyBinary(input, call.getCollation().getKeys())
                || ((!merges || call.isDistinct()) && anyBinary(input, call.getArgList()));
    }

    private static boolean readsBytes(RexNode part) {
        if (part instanceof RexOver over
                && (anyBinary(over.getWindow().partitionKeys)
                        || over.getWindow().orderKeys.stream().anyMatch(key -> isBinary(key.left)))) {
            return true;
        }
        return part instanceof RexCall call
                && !(call.op instanceof SketchFunction || call.isA(SqlKind.IS_NULL) || call.isA(SqlKind.IS_NOT_NULL))
                && anyBinary(call.operands);
    }

    private static boolean anyBinary(RelNode input, List<Integer> fields) {
        return fields.stream().anyMatch(field -> isBinary(Plans.column(input, field)));
    }

    private static boolean anyBinary(Collection<RexNode> values) {
        return values.stream().anyMatch(SketchViews::isBinary);
    }

    private static boolean isBinary(RexNode value) {
        return SqlTypeUtil.isBinary(value.getType());
    }
}
