package dev.reckon.optimizer.rollup;

import static java.util.stream.Collectors.joining;

import dev.reckon.optimizer.reaggregate.AggregateDraft;
import dev.reckon.optimizer.rollup.Merges.Merge;
import dev.reckon.optimizer.rollup.Merges.Term;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** An aggregate's result from the rollup of one of the tables below it. */
final class Answer {
    /** First those that leave the source alone, and then those with the smallest levels. */
    static final Comparator<Answer> BY_COST = Comparator.<Answer, Boolean>comparing(
                    answer -> !answer.cover.rest().isEmpty())
            .thenComparingLong(
                    answer -> answer.cover.pieces().getFirst().level().rows());

    private final Aggregate aggregate;
    private final Spine spine;
    private final Partials partials;
    private final List<RexNode> keys;
    private final List<Merge> merges = new ArrayList<>();
    private final Cover cover;
    private final RelNode rows;

    /**
     * Works out what to read.
     *
     * @throws Misfit if the rollup cannot give the result
     */
    Answer(Aggregate aggregate, Spine spine, Rollup rollup, Semantics semantics) {
        Demand demand = new Demand(spine, rollup, semantics);
        this.aggregate = aggregate;
        this.spine = spine;
        this.partials = new Partials(spine, demand, rollup.timeColumn());
        this.keys = aggregate.getGroupSet().asList().stream()
                .map(key -> partials.groupKey(spine.outputs().get(key)))
                .toList();
        spine.mapJoinConditions(partials::constant);
        Merges translation = new Merges(spine, rollup, demand, partials);
        for (AggregateCall call : aggregate.getAggCallList()) {
            merges.add(isGrouping(call) ? new Merge(List.of(), null, List::getFirst) : translation.of(call));
        }
        if (partials.columns().isEmpty()) {
            var _ = partials.measure(Content.ROWS);
        }
        this.cover = new Cover(demand, rollup, spine.source().getRowType());
        this.rows = new Pieces(spine.source(), rollup, demand, partials).union(cover);
    }

    /** A plan with the aggregate's rows and row type, in which the inputs that the source is joined to are rewritten. */
    RelNode plan(UnaryOperator<RelNode> others) {
        RelNode joined = spine.joinedTo(rows, partials::renumber, others);
        AggregateDraft draft =
                new AggregateDraft(joined, keys.stream().map(partials::renumber).toList());
        List<List<Integer>> fields = new ArrayList<>();
        for (int i = 0; i < merges.size(); i++) {
            fields.add(add(draft, aggregate.getAggCallList().get(i), merges.get(i)));
        }
        RelNode merged = draft.build(aggregate.getGroupSets().stream()
                .map(set -> ImmutableBitSet.of(positionsOf(set.asList())))
                .toList());

        List<RexNode> columns = Plans.columns(merged);
        List<RexNode> results = new ArrayList<>(columns.subList(0, keys.size()));
        for (int i = 0; i < merges.size(); i++) {
            Function<List<RexNode>, RexNode> finish = merges.get(i).finish();
            results.add(finish.apply(fields.get(i).stream().map(columns::get).toList()));
        }
        return Plans.projectAs(merged, results, aggregate.getRowType());
    }

    /** What is read, to follow the table's name in a sentence. */
    String describe() {
        String levels =
                cover.pieces().stream().map(piece -> piece.level().name()).collect(joining(", "));
        return (cover.pieces().size() == 1 ? "the rollup " : "the rollups ")
                + levels
                + (cover.rest().isEmpty() ? "" : ", and in part from the table, as " + cover.whyTheSourceIsRead());
    }

    /** Adds a merge's calls, and returns their fields. */
    private List<Integer> add(AggregateDraft draft, AggregateCall original, Merge merge) {
        RexNode filter = merge.filter() == null ? null : partials.renumber(merge.filter());
        if (isGrouping(original)) {
            return List.of(draft.addLike(original, positionsOf(original.getArgList()), null));
        }
        List<Integer> fields = new ArrayList<>();
        for (Term term : merge.terms()) {
            List<RexNode> operands =
                    term.operands().stream().map(partials::renumber).toList();
            fields.add(
                    term.distinct()
                            ? draft.addLike(
                                    original,
                                    operands.stream().map(draft::place).toList(),
                                    filter)
                            : draft.add(term.function(), operands, filter));
        }
        return fields;
    }

    private List<Integer> positionsOf(List<Integer> groupKeys) {
        return groupKeys.stream().map(aggregate.getGroupSet()::indexOf).toList();
    }

    private static boolean isGrouping(AggregateCall call) {
        SqlKind kind = call.getAggregation().getKind();
        return kind == SqlKind.GROUPING || kind == SqlKind.GROUP_ID;
    }
}
