package dev.reckon.optimizer.rel;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** An aggregate with one grouping set that streams, works bucket by bucket, or is one half of a split. */
public final class PhysicalAggregate extends Aggregate {
    /** How much of the aggregation a node does. */
    public enum Step {
        /** All of it. */
        COMPLETE,
        /** It returns each call's state, in a field of type ANY that only the engine can read. */
        PARTIAL,
        /** Each call merges the states that its one argument holds. */
        FINAL,
    }

    private final Step step;
    private final boolean streaming;
    private final boolean byBucket;

    private PhysicalAggregate(
            RelNode input,
            ImmutableBitSet keys,
            List<AggregateCall> calls,
            Step step,
            boolean streaming,
            boolean byBucket) {
        super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), List.of(), input, keys, null, calls);
        this.step = step;
        this.streaming = streaming;
        this.byBucket = byBucket;
    }

    /** All of an aggregate, over another input of the same row type. */
    public static PhysicalAggregate complete(Aggregate whole, RelNode input, boolean streaming, boolean byBucket) {
        return new PhysicalAggregate(
                input, whole.getGroupSet(), whole.getAggCallList(), Step.COMPLETE, streaming, byBucket);
    }

    /** The first half of an aggregate, in each bucket. */
    public static PhysicalAggregate partial(Aggregate whole, RelNode input, boolean streaming) {
        return new PhysicalAggregate(input, whole.getGroupSet(), whole.getAggCallList(), Step.PARTIAL, streaming, true);
    }

    /** The second half of an aggregate, over the rows of the first. */
    public static PhysicalAggregate finish(Aggregate whole, RelNode states, boolean byBucket) {
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : whole.getAggCallList()) {
            int field = whole.getGroupCount() + calls.size();
            calls.add(AggregateCall.create(
                    new MergeStates(call),
                    false,
                    false,
                    false,
                    List.of(),
                    List.of(field),
                    -1,
                    null,
                    RelCollations.EMPTY,
                    call.getType(),
                    whole.getRowType().getFieldNames().get(field)));
        }
        return new PhysicalAggregate(
                states, ImmutableBitSet.range(whole.getGroupCount()), calls, Step.FINAL, false, byBucket);
    }

    /** How much of the aggregation this node does. */
    public Step step() {
        return step;
    }

    /** Whether each group's rows arrive together, so that one group is held at a time. */
    public boolean isStreaming() {
        return streaming;
    }

    /** Whether each bucket of the input is grouped by itself. */
    public boolean isByBucket() {
        return byBucket;
    }

    @Override
    public String getRelTypeName() {
        return (streaming ? "Streaming" : "")
                + switch (step) {
                    case COMPLETE -> "Aggregate";
                    case PARTIAL -> "PartialAggregate";
                    case FINAL -> "FinalAggregate";
                };
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataType complete = super.deriveRowType();
        if (step != Step.PARTIAL) {
            return complete;
        }
        RelDataTypeFactory types = getCluster().getTypeFactory();
        RelDataTypeFactory.Builder row = types.builder();
        for (RelDataTypeField field : complete.getFieldList()) {
            boolean isKey = field.getIndex() < getGroupCount();
            row.add(field.getName(), isKey ? field.getType() : types.createSqlType(SqlTypeName.ANY));
        }
        return row.build();
    }

    @Override
    public Aggregate copy(
            RelTraitSet traits,
            RelNode input,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> groupingSets,
            List<AggregateCall> calls) {
        return new PhysicalAggregate(input, keys, calls, step, streaming, byBucket);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).itemIf("per", "bucket", byBucket);
    }

    /** Finishes a call from the states of its partial step. */
    private static final class MergeStates extends SqlAggFunction {
        MergeStates(AggregateCall call) {
            super(
                    "FINAL_" + call.getAggregation().getName(),
                    null,
                    SqlKind.OTHER_FUNCTION,
                    ReturnTypes.explicit(call.getType()),
                    null,
                    OperandTypes.ANY,
                    SqlFunctionCategory.SYSTEM,
                    false,
                    false,
                    Optionality.FORBIDDEN);
        }
    }
}
