package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Bucketing;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.core.Aggregate;

/** The plans of an aggregate with one grouping set and some keys, on an engine that shuffles its groups by itself. */
record ShuffledChoices(Aggregate aggregate, Choices input, Assembly assembly) {
    Choices all() {
        Grouping grouping = new Grouping(aggregate, input.equal());
        return new Choices(
                aggregate,
                grouping.passage().equal(),
                input.candidates().stream().map(rows -> over(rows, grouping)).toList());
    }

    /** Each worker groups its own rows first, so only groups travel. */
    private Candidate over(Candidate rows, Grouping grouping) {
        Cluster cluster = assembly.cluster();
        List<Integer> keys = grouping.keys().asList();
        List<String> types = keys.stream()
                .map(key -> Bucketing.keyType(Plans.column(input.node(), key).getType()))
                .toList();
        Partitioning together =
                grouping.fits(rows.properties()) ? rows.properties().partitioning() : cluster.spreadBy(keys, types);
        Preparation shuffle = cluster.prepare(assembly.side(aggregate, rows.properties()), together, List.of());
        return new Candidate(
                grouping.output(rows.properties().rearranged(together, List.of())),
                rows.cost() + shuffle.cost(),
                () -> assembly.like(aggregate, Plans.withInputs(aggregate, List.of(rows.build()))));
    }
}
