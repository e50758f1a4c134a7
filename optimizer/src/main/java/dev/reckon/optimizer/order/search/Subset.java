package dev.reckon.optimizer.order.search;

import static java.util.Objects.requireNonNull;

import dev.reckon.optimizer.estimate.RowEstimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A set of relations, and the plans for it that could still be part of the best one. */
public final class Subset {
    /** A join weighs every plan of one side with every plan of the other, and many keys give hundreds of each. */
    static final int MOST_ARRANGED = 8;

    private final ImmutableBitSet relations;
    private final ImmutableBitSet neighbors;
    private final ImmutableBitSet keyedNeighbors;
    private final RowEstimate estimate;
    private final double width;

    private @Nullable Subplan cheapest;
    private @Nullable Subplan leanest;
    private double cheapestCost = Double.POSITIVE_INFINITY;
    private double leanestScore = Double.POSITIVE_INFINITY;
    private List<Subplan> arranged = List.of();

    /** The plans that joins above may use, set once no more are offered. */
    Subplan @Nullable [] finalists;

    Subset(
            ImmutableBitSet relations,
            ImmutableBitSet neighbors,
            ImmutableBitSet keyedNeighbors,
            RowEstimate estimate,
            double width) {
        this.relations = relations;
        this.neighbors = neighbors;
        this.keyedNeighbors = keyedNeighbors;
        this.estimate = estimate;
        this.width = width;
    }

    /** Its relations. */
    public ImmutableBitSet relations() {
        return relations;
    }

    /** The rows of their join, with no early aggregate. */
    public RowEstimate estimate() {
        return estimate;
    }

    double rows() {
        return estimate.rows();
    }

    /** The bytes of a row that are needed above the region. */
    double width() {
        return width;
    }

    ImmutableBitSet neighbors() {
        return neighbors;
    }

    ImmutableBitSet keyedNeighbors() {
        return keyedNeighbors;
    }

    Subplan cheapest() {
        return requireNonNull(cheapest);
    }

    /** The plan with the least score: its cost, and what its rows are likely to cost above. */
    Subplan leanest() {
        return requireNonNull(leanest);
    }

    /** The cheapest plan for each partitioning and order that could spare a later operator some work, up to a limit. */
    List<Subplan> arranged() {
        return arranged;
    }

    /** Whether a plan of this cost and score would be kept. Asked first, so that losers are never allocated. */
    boolean wants(double cost, double score) {
        return cost < cheapestCost || score < leanestScore;
    }

    void offer(Subplan plan, double score) {
        if (plan.cost() < cheapestCost) {
            cheapest = plan;
            cheapestCost = plan.cost();
        }
        if (score < leanestScore) {
            leanest = plan;
            leanestScore = score;
        }
    }

    void offerArranged(Subplan plan) {
        if (arranged.stream().noneMatch(kept -> dominates(kept, plan))) {
            List<Subplan> survivors = new ArrayList<>(arranged);
            survivors.removeIf(kept -> dominates(plan, kept));
            survivors.add(plan);
            if (survivors.size() > MOST_ARRANGED) {
                survivors.sort(Comparator.comparingDouble(Subplan::cost));
                survivors.removeLast();
            }
            arranged = survivors;
        }
    }

    private static boolean dominates(Subplan plan, Subplan other) {
        return plan.cost() <= other.cost() && plan.properties().covers(other.properties());
    }
}
