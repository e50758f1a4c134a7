package dev.reckon.optimizer.order.search;

import static java.util.Objects.requireNonNull;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.order.aggregate.SplitAggregate;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/** Where an early aggregate may go, how many rows it leaves, and how many the joins above it then put out. */
final class EarlyGroups {
    /** An aggregate that keeps more of its rows than this cannot earn its cost back. */
    private static final double MOST_KEPT = 0.7;

    /** A side with at most this many rows a key counts as unique on it. */
    private static final double UNIQUE = 1.05;

    private static final double VALUE_WIDTH = 8;

    private final Region region;
    private final SplitAggregate aggregate;
    private final StepCosts costs;
    private final Map<Subset, Keys> keys = new HashMap<>();

    /** The columns that an aggregate of a subset would group by, and the distinct counts of parts of them. */
    private final class Keys {
        final ImmutableBitSet relations;
        final ImmutableBitSet columns;
        private final Map<ImmutableBitSet, Double> distinct = new HashMap<>(4);

        Keys(Subset subset) {
            this.relations = subset.relations();
            this.columns = region.uses()
                    .neededAbove(relations, region.uses().columnsOf(relations), aggregate.keysOf(relations));
        }

        double distinct(ImmutableBitSet some) {
            return distinct.computeIfAbsent(
                    some, _ -> region.estimates().groups(relations, some).rows());
        }
    }

    EarlyGroups(Region region, StepCosts costs) {
        this.region = region;
        this.aggregate = requireNonNull(region.aggregate());
        this.costs = costs;
    }

    /** The plan under an aggregate, or the plan itself where that is not valid or cannot pay. */
    Subplan grouped(Subplan plan) {
        Subset subset = plan.subset();
        if (isOnlyTested(subset.relations())) {
            return plan;
        }
        Keys key = keysOf(subset);
        // With no keys, an aggregate would make a row out of an empty input.
        if (key.columns.isEmpty() || !aggregate.canGroupBy(key.columns)) {
            return plan;
        }
        double groups = key.distinct(key.columns);
        return groups > MOST_KEPT * plan.rows()
                ? plan
                : new Subplan.Group(subset, plan, groups, plan.cost() + costs.group(plan.rows(), groups, width(key)));
    }

    double costWithFinalAggregate(Subplan whole) {
        Keys key = keysOf(whole.subset());
        double groups = key.columns.isEmpty() ? 1 : Math.min(whole.rows(), key.distinct(key.columns));
        return whole.cost() + costs.group(whole.rows(), groups, width(key));
    }

    /** The rows of a join whose inputs may have been aggregated. */
    double joinedRows(Subset union, Subplan left, Subplan right, Link link) {
        double leftKept = left.rows() / left.subset().rows();
        double rightKept = right.rows() / right.subset().rows();
        if (!(leftKept < 1 || rightKept < 1)) {
            return union.rows();
        }
        if (!link.type().projectsRight()) {
            return Math.max(1, union.rows() * leftKept);
        }
        double rows = link.keyed() ? matchedRows(union, left, right) : union.rows() * leftKept * rightKept;
        return Math.min(union.rows(), Math.max(link.type() == JoinRelType.LEFT ? left.rows() : 1, rows));
    }

    /**
     * Shrinking the join as its inputs shrank would do for even data. But a skewed join is large because of a few heavy
     * keys, and those are the ones that aggregation shrinks most. So we take the join's size were its keys even, and
     * restore as much of the skew as the inputs have kept.
     */
    private double matchedRows(Subset union, Subplan left, Subplan right) {
        Keys ofLeft = keysOf(left.subset());
        Keys ofRight = keysOf(right.subset());
        ImmutableBitSet leftColumns = region.uses().comparedWith(ofLeft.columns, ofRight.relations);
        double leftKeys = ofLeft.distinct(leftColumns);
        double rightKeys = ofRight.distinct(region.uses().comparedWith(ofRight.columns, ofLeft.relations));
        double matching = Math.min(keysOf(union).distinct(leftColumns), Math.min(leftKeys, rightKeys));

        double leftDegree = Math.max(1, left.rows() / leftKeys);
        double rightDegree = Math.max(1, right.rows() / rightKeys);
        double fullLeftDegree = Math.max(1, left.subset().rows() / leftKeys);
        double fullRightDegree = Math.max(1, right.subset().rows() / rightKeys);
        double skew = union.rows() / (matching * fullLeftDegree * fullRightDegree);
        double full = Math.log(fullLeftDegree * fullRightDegree);
        double kept = full > 0 ? Math.log(leftDegree * rightDegree) / full : 1;

        double rows = matching * leftDegree * rightDegree * Math.pow(skew, kept);
        rows = leftDegree <= UNIQUE ? Math.min(rows, right.rows()) : rows;
        return rightDegree <= UNIQUE ? Math.min(rows, left.rows()) : rows;
    }

    /** The right of a semi, anti or mark join adds no rows, so there is nothing to count there. */
    private boolean isOnlyTested(ImmutableBitSet relations) {
        for (DirectedJoin join : region.graph().directedJoins()) {
            if (!join.type().projectsRight() && join.right().contains(relations)) {
                return true;
            }
        }
        return false;
    }

    private Keys keysOf(Subset subset) {
        return keys.computeIfAbsent(subset, Keys::new);
    }

    private double width(Keys key) {
        return VALUE_WIDTH * (key.columns.cardinality() + 1 + aggregate.measuresWithin(key.relations));
    }
}
