package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Bucketing;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The physical plans of an aggregate with one grouping set. Where its groups are spread over buckets, either the rows
 * are brought together, or each bucket's partial results are.
 */
final class AggregateChoices {
    private final Aggregate aggregate;
    private final Choices input;
    private final Assembly assembly;
    private final Cluster cluster;
    private final Grouping grouping;

    AggregateChoices(Aggregate aggregate, Choices input, Assembly assembly) {
        this.aggregate = aggregate;
        this.input = input;
        this.assembly = assembly;
        this.cluster = assembly.cluster();
        this.grouping = new Grouping(aggregate, input.equal());
    }

    Choices all() {
        List<Candidate> candidates = new ArrayList<>();
        for (Candidate rows : input.candidates()) {
            if (grouping.fits(rows.properties())) {
                candidates.add(complete(rows));
                continue;
            }
            Side side = assembly.side(input.node(), rows.properties());
            for (Partitioning together : bringingTogether(input.node(), grouping.keys())) {
                candidates.add(complete(assembly.prepared(rows, cluster.prepare(side, together, List.of()))));
            }
            if (aggregate.getAggCallList().stream().allMatch(AggregateChoices::splits)) {
                candidates.addAll(split(rows));
            }
        }
        return new Choices(aggregate, grouping.passage().equal(), candidates);
    }

    /** A state that has to remember its inputs, or their order, is no smaller than they are. GROUPING has none. */
    private static boolean splits(AggregateCall call) {
        return !call.isDistinct()
                && call.getAggregation().getKind() != SqlKind.GROUPING
                && call.distinctKeys == null
                && call.getCollation().getFieldCollations().isEmpty();
    }

    private List<Partitioning> bringingTogether(RelNode node, ImmutableBitSet keys) {
        if (keys.isEmpty() || !cluster.isDistributed()) {
            return List.of(Partitioning.SINGLE);
        }
        List<String> types = keys.asList().stream()
                .map(key -> Bucketing.keyType(
                        node.getRowType().getFieldList().get(key).getType()))
                .toList();
        return List.of(cluster.spreadBy(keys.asList(), types), Partitioning.SINGLE);
    }

    private Candidate complete(Candidate rows) {
        boolean streams = grouping.streams(rows.properties());
        boolean byBucket = !rows.properties().isSingle();
        return new Candidate(
                grouping.output(rows.properties()),
                rows.cost() + cost(rows, assembly.rows(input.node()), assembly.rows(aggregate), streams),
                () -> assembly.like(
                        aggregate,
                        streams || byBucket
                                ? PhysicalAggregate.complete(aggregate, rows.build(), streams, byBucket)
                                : Plans.withInputs(aggregate, List.of(rows.build()))));
    }

    private List<Candidate> split(Candidate rows) {
        boolean streams = grouping.streams(rows.properties());
        int buckets = rows.properties().partitioning().buckets();
        double inputRows = assembly.rows(input.node());
        double states =
                aggregate.getGroupSet().isEmpty() ? buckets : Math.min(inputRows, assembly.rows(aggregate) * buckets);
        Candidate partial = new Candidate(
                grouping.output(rows.properties()),
                rows.cost() + cost(rows, inputRows, states, streams),
                () -> assembly.withRows(states, PhysicalAggregate.partial(aggregate, rows.build(), streams)));
        Side side = new Side(states, assembly.width(aggregate), partial.properties());
        ImmutableBitSet keys = grouping.keys().asList().stream()
                .map(grouping.passage().renumber()::applyAsInt)
                .collect(ImmutableBitSet.toImmutableBitSet());
        return bringingTogether(aggregate, keys).stream()
                .map(together -> finish(assembly.prepared(partial, cluster.prepare(side, together, List.of())), states))
                .toList();
    }

    private Candidate finish(Candidate states, double rows) {
        boolean byBucket = !states.properties().isSingle();
        // Both halves are set up as one operator.
        double work = cost(states, rows, assembly.rows(aggregate), false) - cost(states, 0, 0, false);
        return new Candidate(
                states.properties().rearranged(states.properties().partitioning(), List.of()),
                states.cost() + work,
                () -> assembly.like(aggregate, PhysicalAggregate.finish(aggregate, states.build(), byBucket)));
    }

    private double cost(Candidate rows, double inputRows, double groups, boolean streams) {
        double work = streams
                ? cluster.costs().streamingAggregate(inputRows, groups)
                : cluster.costs().hashAggregate(inputRows, groups, assembly.width(aggregate));
        return cluster.charge(work, rows.properties().partitioning());
    }
}
