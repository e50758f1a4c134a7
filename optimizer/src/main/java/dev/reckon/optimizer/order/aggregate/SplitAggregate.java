package dev.reckon.optimizer.order.aggregate;

import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.expression.Columns;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate above a join region, all of whose calls can work on rows that stand for several. Any sub-plan may then
 * be grouped by the columns that are still needed, with a count as each group's weight.
 */
public final class SplitAggregate {
    private final Aggregate original;
    private final List<RexNode> inputs;
    private final List<Measure> measures;
    private final List<ImmutableBitSet> measureColumns;
    private final ImmutableBitSet groupColumns;
    private final ImmutableBitSet ungroupable;

    private SplitAggregate(
            Aggregate original, List<RexNode> inputs, List<Measure> measures, ImmutableBitSet ungroupable) {
        this.original = original;
        this.inputs = inputs;
        this.measures = measures;
        this.measureColumns = measures.stream().map(Measure::columns).toList();
        this.groupColumns = Columns.of(groupKeys());
        this.ungroupable = ungroupable;
    }

    /**
     * Splits an aggregate, or returns null if some call must see every row.
     *
     * @param inputs the aggregate's input row, as deterministic expressions over the graph's columns
     */
    public static @Nullable SplitAggregate of(
            Aggregate aggregate, List<RexNode> inputs, JoinGraph graph, Semantics semantics) {
        Measures splitter = new Measures(graph, inputs);
        List<Measure> measures = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            if (!measures.addAll(splitter.of(call))) {
                return null;
            }
        }
        return new SplitAggregate(aggregate, inputs, measures, ungroupable(graph, inputs, semantics));
    }

    /**
     * A group keeps one of its equal keys. That is wrong where equal values differ and an expression can tell: -0.0
     * and 0.0 under a cast to text, or 'a' and 'A' under some collations.
     */
    private static ImmutableBitSet ungroupable(JoinGraph graph, List<RexNode> inputs, Semantics semantics) {
        ImmutableBitSet.Builder computedOn = ImmutableBitSet.builder();
        inputs.forEach(input -> addComputedOn(input, computedOn));
        graph.predicates().forEach(predicate -> addComputedOn(predicate.condition(), computedOn));
        graph.directedJoins().forEach(join -> addComputedOn(join.condition(), computedOn));

        ImmutableBitSet.Builder found = ImmutableBitSet.builder();
        for (int column = 0; column < graph.columns().size(); column++) {
            if (graph.columns().get(column).field() != JoinGraph.Column.MARK) {
                RelDataType type = graph.typeOf(column);
                boolean equalsDiffer = SqlTypeUtil.isApproximateNumeric(type)
                        || (SqlTypeUtil.isCharacter(type) && !semantics.stringsByCodePoint());
                if (!SqlTypeUtil.isAtomic(type) || (equalsDiffer && computedOn.get(column))) {
                    found.set(column);
                }
            }
        }
        return found.build();
    }

    private static void addComputedOn(RexNode expression, ImmutableBitSet.Builder columns) {
        if (expression instanceof RexCall call
                && (call.isA(SqlKind.COMPARISON) || call.isA(SqlKind.AND) || call.isA(SqlKind.OR))) {
            call.getOperands().forEach(operand -> addComputedOn(operand, columns));
        } else if (!(expression instanceof RexInputRef)) {
            Columns.forEach(expression, columns::set);
        }
    }

    /** The aggregate as written. */
    public Aggregate original() {
        return original;
    }

    /** Its grouping keys, over the graph's columns. */
    public List<RexNode> groupKeys() {
        return original.getGroupSet().asList().stream().map(inputs::get).toList();
    }

    /** Its measures, in the order of their calls. */
    public List<Measure> measures() {
        return measures;
    }

    /** Every column of the graph that it reads. */
    public ImmutableBitSet columns() {
        return keysOf(ImmutableBitSet.of());
    }

    /** The columns that it still reads after an early aggregate of these relations. */
    public ImmutableBitSet keysOf(ImmutableBitSet relations) {
        ImmutableBitSet keys = groupColumns;
        for (int i = 0; i < measures.size(); i++) {
            if (!measures.get(i).isWithin(relations)) {
                keys = keys.union(measureColumns.get(i));
            }
        }
        return keys;
    }

    /** How many measures an early aggregate of these relations would carry. */
    public int measuresWithin(ImmutableBitSet relations) {
        return (int)
                measures.stream().filter(measure -> measure.isWithin(relations)).count();
    }

    /** Whether grouping by these columns loses nothing that is read later. */
    public boolean canGroupBy(ImmutableBitSet columns) {
        return !columns.intersects(ungroupable);
    }
}
