package dev.reckon.optimizer.order.build;

import static java.util.Objects.requireNonNull;

import dev.reckon.optimizer.order.aggregate.Measure;
import dev.reckon.optimizer.order.aggregate.SplitAggregate;
import dev.reckon.optimizer.reaggregate.AggregateDraft;
import dev.reckon.optimizer.reaggregate.Arithmetic;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.plan.Plans;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Builds the early aggregates of one plan, from the bottom up, and then the final one.
 *
 * <p>An early aggregate gives each group a weight, the number of rows that it stands for. A joined row stands for the
 * product of its weights, so a count adds that product, and a sum multiplies by it.
 */
final class AggregateStages {
    private static final int NO_WEIGHT = -1;

    /**
     * A measure that an early aggregate has started.
     *
     * @param columns its partial result: a value, and for {@code max_by} also its key
     * @param weight the weight that the value already accounts for
     */
    private record Partial(List<Integer> columns, int weight) {}

    private final SplitAggregate split;
    private final RexBuilder rex;
    private final Arithmetic arithmetic;
    private final boolean weighted;
    private final Map<Measure, Partial> partials = new HashMap<>();
    private final BitSet weights = new BitSet();
    private int nextColumn;

    /** The columns that it makes are numbered from {@code firstFreeColumn}. */
    AggregateStages(SplitAggregate split, int firstFreeColumn) {
        this.split = split;
        this.rex = split.original().getCluster().getRexBuilder();
        this.arithmetic = new Arithmetic(rex);
        this.weighted =
                split.measures().stream().anyMatch(measure -> measure.kind().isWeighted());
        this.nextColumn = firstFreeColumn;
    }

    /** An early aggregate of the join of some relations. */
    Frame group(Frame input, ImmutableBitSet keys, ImmutableBitSet relations) {
        AggregateDraft draft = new AggregateDraft(
                input.rel(), keys.asList().stream().map(input::read).toList());
        // The aggregate's field at each place past the keys becomes the column that far past this one.
        int shift = nextColumn - keys.cardinality();
        int weight = weighted ? shift + count(draft, List.of(), null, weightOf(input, NO_WEIGHT)) : NO_WEIGHT;
        Map<Measure, Partial> advanced = new HashMap<>();
        for (Measure measure : split.measures()) {
            if (measure.isWithin(relations)) {
                List<Integer> columns = new ArrayList<>(List.of(shift + addValue(draft, measure, input)));
                if (measure.kind() == Measure.Kind.BY_KEY) {
                    columns.add(shift + addWinningKey(draft, measure, input));
                }
                advanced.put(measure, new Partial(columns, weight));
            }
        }
        partials.putAll(advanced);
        if (weighted) {
            weights.set(weight);
        }

        RelNode aggregate = draft.build(List.of(ImmutableBitSet.range(keys.cardinality())));
        IntList columns = new IntArrayList(keys.toArray());
        while (columns.size() < Plans.width(aggregate)) {
            columns.add(nextColumn++);
        }
        return new Frame(aggregate, columns);
    }

    /** The final aggregate, with the row type of the one that was written. */
    RelNode finish(Frame input) {
        Aggregate original = split.original();
        AggregateDraft draft = new AggregateDraft(input.rel(), input.readAll(split.groupKeys()));
        Map<Measure, Integer> fields = new HashMap<>();
        split.measures().forEach(measure -> fields.put(measure, addValue(draft, measure, input)));
        RelNode aggregate =
                draft.build(original.getGroupSets().stream().map(this::ranks).toList());

        List<RexNode> outputs = new ArrayList<>(Plans.columns(aggregate).subList(0, original.getGroupCount()));
        for (AggregateCall call : original.getAggCallList()) {
            outputs.add(result(
                    call,
                    split.measures().stream()
                            .filter(measure -> measure.call() == call)
                            .<RexNode>map(measure ->
                                    RexInputRef.of(requireNonNull(fields.get(measure)), aggregate.getRowType()))
                            .toList()));
        }
        return Plans.projectAs(aggregate, outputs, original.getRowType());
    }

    private RexNode result(AggregateCall call, List<RexNode> values) {
        return call.getAggregation() == SqlStdOperatorTable.AVG && !call.isDistinct()
                ? arithmetic.average(values.get(0), values.get(1), call.getType())
                : values.getFirst();
    }

    private int addValue(AggregateDraft draft, Measure measure, Frame input) {
        Partial partial = partials.get(measure);
        List<RexNode> operands = operands(measure, input);
        RexNode filter = filter(measure, input);
        RexNode weight = weightOf(input, partial == null ? NO_WEIGHT : partial.weight());
        SqlAggFunction function = measure.call().getAggregation();
        return switch (measure.kind()) {
            case COUNT ->
                partial == null
                        ? count(draft, operands, filter, weight)
                        : draft.add(
                                SqlStdOperatorTable.SUM0,
                                List.of(arithmetic.times(arithmetic.asCount(operands.getFirst()), weight)),
                                null);
            case SUM -> {
                RexNode value = partial == null && weight == null
                        ? operands.getFirst()
                        : arithmetic.asSum(
                                operands.getFirst(),
                                measure.operands().getFirst().getType());
                yield draft.add(
                        function == SqlStdOperatorTable.SUM0 ? function : SqlStdOperatorTable.SUM,
                        List.of(arithmetic.times(value, weight)),
                        filter);
            }
            case IDEMPOTENT, BY_KEY -> draft.add(function, operands, filter);
            case WHOLE -> draft.addLike(measure.call(), wholeArguments(draft, measure, operands), filter);
        };
    }

    private int addWinningKey(AggregateDraft draft, Measure measure, Frame input) {
        ByKeyFunction.Policy policy =
                requireNonNull(ByKeyFunction.policyOf(measure.call().getAggregation()));
        List<RexNode> operands = operands(measure, input);
        RexNode filter = filter(measure, input);
        if (policy.nullValues() == ByKeyFunction.NullValues.SKIPPED) {
            filter = whereNotNull(operands.subList(0, 1), filter);
        }
        SqlAggFunction best =
                policy.winner() == ByKeyFunction.Winner.GREATEST ? SqlStdOperatorTable.MAX : SqlStdOperatorTable.MIN;
        return draft.add(best, operands.subList(1, 2), filter);
    }

    private int count(
            AggregateDraft draft, List<RexNode> operands, @Nullable RexNode filter, @Nullable RexNode weight) {
        if (weight == null) {
            return draft.add(SqlStdOperatorTable.COUNT, operands, filter);
        }
        RexNode counted = whereNotNull(operands, filter);
        return draft.add(
                SqlStdOperatorTable.SUM0,
                List.of(counted.isAlwaysTrue() ? weight : arithmetic.onlyIf(counted, weight)),
                null);
    }

    /** GROUPING tells its arguments apart by their places among the keys, even where two are the same expression. */
    private List<Integer> wholeArguments(AggregateDraft draft, Measure measure, List<RexNode> operands) {
        return measure.call().getAggregation().getKind() == SqlKind.GROUPING
                ? measure.call().getArgList().stream()
                        .map(split.original().getGroupSet()::indexOf)
                        .toList()
                : operands.stream().map(draft::place).toList();
    }

    private List<RexNode> operands(Measure measure, Frame input) {
        Partial partial = partials.get(measure);
        return partial == null
                ? input.readAll(measure.operands())
                : partial.columns().stream().map(input::read).toList();
    }

    private @Nullable RexNode filter(Measure measure, Frame input) {
        return measure.filter() == null || partials.containsKey(measure) ? null : input.read(measure.filter());
    }

    private RexNode whereNotNull(List<RexNode> operands, @Nullable RexNode filter) {
        List<RexNode> conjuncts = new ArrayList<>();
        operands.forEach(operand -> conjuncts.add(rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, operand)));
        if (filter != null) {
            conjuncts.add(filter);
        }
        return Conjuncts.and(rex, conjuncts);
    }

    /** The product of a row's weights but one, or null if there are no others. */
    private @Nullable RexNode weightOf(Frame input, int except) {
        RexNode product = null;
        for (int column : input.columns()) {
            if (weights.get(column) && column != except) {
                product = arithmetic.times(arithmetic.asWeight(input.read(column)), product);
            }
        }
        return product;
    }

    private ImmutableBitSet ranks(ImmutableBitSet groupSet) {
        return ImmutableBitSet.of(groupSet.asList().stream()
                .map(split.original().getGroupSet()::indexOf)
                .toList());
    }
}
