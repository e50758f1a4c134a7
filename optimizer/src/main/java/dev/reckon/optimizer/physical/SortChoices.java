package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.target.Target;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;

/** The physical plans of ORDER BY and LIMIT. Buckets are sorted by themselves, unless they are already, and merged. */
final class SortChoices {
    private final Sort sort;
    private final Choices input;
    private final Assembly assembly;
    private final Cluster cluster;
    private final List<RelFieldCollation> order;

    SortChoices(Sort sort, Choices input, Target target, Assembly assembly) {
        this.sort = sort;
        this.input = input;
        this.assembly = assembly;
        this.cluster = assembly.cluster();
        this.order = Assembly.renumber(
                sort.getCollation().getFieldCollations().stream()
                        .map(key -> spelledOut(key, target))
                        .toList(),
                input.equal()::nameOf);
    }

    Choices all() {
        return new Choices(
                sort, input.equal(), input.candidates().stream().map(this::over).toList());
    }

    private Candidate over(Candidate rows) {
        PhysicalProperties properties = rows.properties();
        Side side = assembly.side(input.node(), properties);
        Preparation sorting = cluster.prepare(side, properties.partitioning(), order);
        boolean sorted = sorting.sort().isEmpty();
        if (properties.isSingle() && !(sorted && cluster.hasExchanges())) {
            return new Candidate(
                    properties.rearranged(Partitioning.SINGLE, order),
                    rows.cost() + sorting.cost(),
                    () -> assembly.like(sort, Plans.withInputs(sort, List.of(rows.build()))));
        }
        long read = Proofs.rowsRead(sort);
        OptionalLong limit = read == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(read);
        double kept = sorted || limit.isEmpty()
                ? side.rows()
                : Math.min(
                        side.rows(),
                        (double) limit.getAsLong() * properties.partitioning().buckets());
        Candidate runs = sorted
                ? rows
                : new Candidate(
                        sorting.result(),
                        rows.cost() + sorting.cost(),
                        () -> assembly.withRows(kept, new BucketSort(rows.build(), order, limit)));
        Candidate merged = assembly.prepared(
                runs, cluster.prepare(new Side(kept, side.width(), runs.properties()), Partitioning.SINGLE, order));
        return new Candidate(
                merged.properties()
                        .rearranged(Partitioning.SINGLE, merged.properties().order()),
                merged.cost(),
                () -> limit(merged.build()));
    }

    private RelNode limit(RelNode ordered) {
        return sort.offset == null && sort.fetch == null
                ? ordered
                : assembly.like(sort, LogicalSort.create(ordered, RelCollations.EMPTY, sort.offset, sort.fetch));
    }

    private static RelFieldCollation spelledOut(RelFieldCollation key, Target target) {
        boolean descending = key.direction.isDescending();
        NullDirection nulls = key.nullDirection;
        if (nulls == NullDirection.UNSPECIFIED) {
            nulls = descending == target.semantics().nullsAreGreatest() ? NullDirection.FIRST : NullDirection.LAST;
        }
        return new RelFieldCollation(
                key.getFieldIndex(), descending ? Direction.DESCENDING : Direction.ASCENDING, nulls);
    }
}
