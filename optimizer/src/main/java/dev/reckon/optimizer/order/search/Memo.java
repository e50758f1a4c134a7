package dev.reckon.optimizer.order.search;

import com.google.common.base.Verify;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.physical.PhysicalProperties;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Makes subsets, and weighs the ways to join two of them. Each search only decides which pairs to bring here. */
final class Memo {
    /** The bytes that a hash table holds for a row's key. */
    private static final double KEY_WIDTH = 8;

    private final Region region;
    private final Hypergraph hypergraph;
    private final ConflictDetector conflicts;
    private final StepCosts costs;
    private final KeyFilters keyFilters;
    private final @Nullable EarlyGroups groups;
    private final @Nullable ArrangedJoins arranged;
    private final boolean keepsSides;

    private final double rowAbove;

    /**
     * @param aggregates whether to weigh early aggregates
     * @param keepsSides whether each join builds on the side that is written on its right
     */
    Memo(Region region, Hypergraph hypergraph, boolean aggregates, boolean keepsSides) {
        this.region = region;
        this.hypergraph = hypergraph;
        this.conflicts = new ConflictDetector(
                region.graph(), hypergraph, region.planning().target());
        this.costs = StepCosts.of(region.planning());
        this.keyFilters = new KeyFilters(region, costs instanceof StepCosts.Time);
        this.groups = aggregates ? new EarlyGroups(region, costs) : null;
        this.arranged = costs instanceof StepCosts.Time ? ArrangedJoins.ifTheyMatter(region) : null;
        this.keepsSides = keepsSides;

        this.rowAbove = aggregates ? costs.rowAbove() : 0;
    }

    Region region() {
        return region;
    }

    Hypergraph hypergraph() {
        return hypergraph;
    }

    /** A subset for each relation, in a new list. */
    List<Subset> leaves() {
        List<Subset> leaves = new ArrayList<>();
        for (int relation = 0; relation < hypergraph.size(); relation++) {
            ImmutableBitSet alone = ImmutableBitSet.of(relation);
            RowEstimate estimate = region.estimates().rows(alone);
            Subset leaf = new Subset(
                    alone,
                    hypergraph.neighbors(relation),
                    hypergraph.keyedNeighbors(relation),
                    estimate,
                    region.outputWidth(relation));
            PhysicalProperties properties =
                    arranged == null ? PhysicalProperties.SINGLE : arranged.propertiesOf(relation);
            offer(new Subplan.Leaf(leaf, relation, leaf.rows(), costs.scan(leaf.rows()), properties));
            leaves.add(leaf);
        }
        return leaves;
    }

    /**
     * Weighs every way to join two finished subsets.
     *
     * @param known the subset of their union, if another pair has made it
     * @return that subset, made now if need be; null if there is none and this pair may not be joined
     */
    @Nullable
    Subset join(Subset first, Subset second, @Nullable Subset known) {
        Link link = conflicts.link(first, second);
        if (link == null) {
            return known;
        }
        Subset union = known == null ? union(first, second) : known;
        Subset left = link.flipped() ? second : first;
        Subset right = link.flipped() ? first : second;
        for (Subplan leftPlan : finalists(left)) {
            for (Subplan rightPlan : finalists(right)) {
                weigh(union, leftPlan, rightPlan, link);
            }
        }
        return union;
    }

    /** As {@link #join}, for a pair that the query or another plan already joins. */
    Subset joinValid(Subset first, Subset second) {
        return Verify.verifyNotNull(
                join(first, second, null), "cannot join %s with %s", first.relations(), second.relations());
    }

    /** The plan for a whole region that leaves the least to do in all. */
    Subplan best(Subset whole) {
        if (groups == null) {
            return whole.cheapest();
        }
        return groups.costWithFinalAggregate(whole.leanest()) < groups.costWithFinalAggregate(whole.cheapest())
                ? whole.leanest()
                : whole.cheapest();
    }

    private Subset union(Subset first, Subset second) {
        region.planning().checkCancelled();
        ImmutableBitSet relations = first.relations().union(second.relations());
        return new Subset(
                relations,
                first.neighbors().union(second.neighbors()),
                first.keyedNeighbors().union(second.keyedNeighbors()),
                region.estimates().rows(relations),
                first.width() + second.width());
    }

    private Subplan[] finalists(Subset subset) {
        Subplan[] finalists = subset.finalists;
        if (finalists == null) {
            List<Subplan> plans = new ArrayList<>(subset.arranged());
            addIfNew(plans, subset.cheapest());
            addIfNew(plans, subset.leanest());
            if (groups != null) {
                addIfNew(plans, groups.grouped(subset.leanest()));
            }
            finalists = plans.toArray(new Subplan[0]);
            subset.finalists = finalists;
        }
        return finalists;
    }

    /** By identity: a record's own equality would compare whole trees. */
    private static void addIfNew(List<Subplan> plans, Subplan plan) {
        for (Subplan present : plans) {
            if (present == plan) {
                return;
            }
        }
        plans.add(plan);
    }

    private void weigh(Subset union, Subplan left, Subplan right, Link link) {
        boolean mayBuildRight = !keepsSides || !link.flipped();
        boolean mayBuildLeft = keepsSides ? link.flipped() : link.canBuildLeft();
        if (arranged != null) {
            double rows = rows(union, left, right, link);
            List<Subplan> plans = new ArrayList<>();
            if (mayBuildRight) {
                plans.addAll(arranged.plans(union, left, right, link, false, rows));
            }
            if (mayBuildLeft && link.type().projectsRight()) {
                plans.addAll(arranged.plans(union, left, right, link, true, rows));
            }
            if (!plans.isEmpty()) {
                plans.forEach(this::offer);
                return;
            }
        }
        double inputs = left.cost() + right.cost();
        double buildRight = mayBuildRight ? work(link, left, right, 0) : Double.POSITIVE_INFINITY;
        double buildLeft = mayBuildLeft ? work(link, right, left, 0) : Double.POSITIVE_INFINITY;
        // Estimating the output of aggregated inputs is the dear part, and most pairs lose without it.
        double leastCost = inputs + Math.min(buildRight, buildLeft);
        if (!union.wants(leastCost, leastCost)) {
            return;
        }
        double rows = rows(union, left, right, link);
        buildRight = mayBuildRight ? work(link, left, right, rows) : buildRight;
        buildLeft = mayBuildLeft ? work(link, right, left, rows) : buildLeft;
        boolean buildsLeft = buildLeft < buildRight;
        double cost = inputs + Math.min(buildRight, buildLeft);
        if (union.wants(cost, cost + rowAbove * rows)) {
            offer(new Subplan.Join(union, left, right, link, buildsLeft, rows, cost, PhysicalProperties.SINGLE));
        }
    }

    private void offer(Subplan plan) {
        plan.subset().offer(plan, plan.cost() + rowAbove * plan.rows());
        if (arranged != null) {
            plan.subset().offerArranged(plan);
        }
    }

    private double work(Link link, Subplan probe, Subplan build, double outputRows) {
        double work = costs.join(
                link.keyed(),
                probe.rows(),
                build.rows(),
                KEY_WIDTH + build.subset().width(),
                outputRows);
        return link.directed() == null ? work - keyFilters.saving(probe, build, outputRows) : work;
    }

    private double rows(Subset union, Subplan left, Subplan right, Link link) {
        return groups == null ? union.rows() : groups.joinedRows(union, left, right, link);
    }
}
