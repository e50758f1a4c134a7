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

    private static final double LEAST_SKEW = 0.5;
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

        double groups() {
            return columns.isEmpty() ? 1 : distinct(columns);
        }

        double distinct(ImmutableBitSet some) {
            return distinct.computeIfAbsent(
                    some, _ -> region.estimates().groups(relations, some).rows());
        }
    }

    /**
     * One input of a join.
     *
     * @param columns those that the join compares
     * @param keys their distinct values
     * @param degree its rows for each of them
     * @param fullDegree the same, had nothing been aggregated
     * @param skewKept from 0, where each key has one row, to 1, where nothing has been aggregated
     */
    private record Side(ImmutableBitSet columns, double keys, double degree, double fullDegree, double skewKept) {
        boolean isUnique() {
            return skewKept == 0;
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
        double groups = key.groups();
        return groups > MOST_KEPT * plan.rows()
                ? plan
                : new Subplan.Group(subset, plan, groups, plan.cost() + costs.group(plan.rows(), groups, width(key)));
    }

    double costWithFinalAggregate(Subplan whole) {
        Keys key = keysOf(whole.subset());
        double groups = Math.min(whole.rows(), key.groups());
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
        // However much was aggregated, each combination of the columns that are still needed has a row.
        Keys key = keysOf(union);
        double least = Math.max(key.groups(), link.type() == JoinRelType.LEFT ? left.rows() : 1);
        return Math.min(union.rows(), Math.max(least, rows));
    }

    /**
     * Shrinking the join as its inputs shrank would do for even data. But a skewed join is large because of a few heavy
     * keys, and those are the ones that aggregation shrinks most. So we take the join's size were its keys even, and
     * restore as much of the skew as the inputs have kept.
     */
    private double matchedRows(Subset union, Subplan left, Subplan right) {
        Side first = side(left, right.subset());
        Side second = side(right, left.subset());
        double matching = Math.min(keysOf(union).distinct(first.columns), Math.min(first.keys, second.keys));
        double skew = union.rows() / (matching * first.fullDegree * second.fullDegree);

        double skewKept = (first.skewKept + second.skewKept) / 2;
        if (first.fullDegree <= UNIQUE || second.fullDegree <= UNIQUE) {
            skewKept = Math.max(first.skewKept, second.skewKept);
        }
        double rows = matching * first.degree * second.degree * Math.pow(skew, skewKept);
        rows = first.isUnique() ? Math.min(rows, right.rows()) : rows;
        return second.isUnique() ? Math.min(rows, left.rows()) : rows;
    }

    private Side side(Subplan plan, Subset other) {
        Keys own = keysOf(plan.subset());
        ImmutableBitSet columns = region.uses().comparedWith(own.columns, other.relations());
        double distinct = own.distinct(columns);
        double fullDegree = Math.max(1, plan.subset().rows() / distinct);
        boolean grouped = isGrouped(plan);
        if (fullDegree <= UNIQUE || (grouped && columns.equals(own.columns))) {
            return new Side(columns, distinct, 1, fullDegree, 0);
        }
        double degree = Math.max(1, plan.rows() / distinct);
        double share = Math.log(degree) / Math.log(fullDegree);
        // A low estimate must not pass for uniqueness: rows that nothing has grouped still hold their heavy keys.
        return new Side(columns, distinct, degree, fullDegree, Math.max(share, grouped ? LEAST_SKEW / 2 : LEAST_SKEW));
    }

    /** Whether a plan is an aggregate, under joins that repeat none of its rows. */
    private static boolean isGrouped(Subplan plan) {
        return plan instanceof Subplan.Group
                || (plan instanceof Subplan.Join join
                        && (keepsGroups(join, join.left()) || keepsGroups(join, join.right())));
    }

    private static boolean keepsGroups(Subplan.Join join, Subplan input) {
        return join.rows() <= UNIQUE * input.rows() && isGrouped(input);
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
        return region.width(key.columns) + VALUE_WIDTH * (1 + aggregate.measuresWithin(key.relations));
    }
}
