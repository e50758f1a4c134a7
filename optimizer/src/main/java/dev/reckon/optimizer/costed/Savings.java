package dev.reckon.optimizer.costed;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
import dev.reckon.optimizer.target.UnitCosts;
import dev.reckon.rules.ConvertJoinToSemiJoin;
import dev.reckon.rules.ReduceBySemiJoin;
import dev.reckon.rules.plan.SharedPlan;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What each rewrite would save, in the target's units. Joins are not yet ordered, so the work of a sub-plan is counted in
 * a way that does not depend on their order.
 */
final class Savings {
    /** A reducer must remove most rows, so that it still pays when the estimate is some way off. */
    private static final double MOST_KEPT_BY_REDUCER = 0.3;

    /** Fewer rows a key are not worth tying the join order's hands for. */
    private static final double LEAST_ROWS_PER_KEY = 2;

    private final Estimator estimator;
    private final Target target;
    private final UnitCosts costs;

    Savings(Estimator estimator, Target target) {
        this.estimator = estimator;
        this.target = target;
        this.costs = target.costs();
    }

    /** Whether storing a sub-plan's rows, and reading them back, costs less than computing them again. */
    boolean sharingPays(RelNode subPlan, int readers) {
        double width = estimator.width(subPlan);
        double storing = rows(subPlan) * (costs.outputRow() + width * costs.memoryByte() + readers * costs.scanRow());
        return storing < (readers - 1) * work(subPlan, costs.scanRow());
    }

    boolean semiJoinPays(ConvertJoinToSemiJoin.Candidate candidate) {
        double tested = rows(candidate.tested());
        double rowsPerKey =
                tested / estimator.groups(candidate.tested(), candidate.keys()).rows();
        boolean buildsOnSmallerSide =
                tested <= rows(candidate.returned()) || target.can(Capability.BUILD_ON_RETURNED_SIDE);
        if (candidate.replacesDistinct()) {
            // A DISTINCT that shrinks the side that is built on earns its place.
            return buildsOnSmallerSide && (rowsPerKey < LEAST_ROWS_PER_KEY || tested > rows(candidate.returned()));
        }
        return buildsOnSmallerSide && rowsPerKey >= LEAST_ROWS_PER_KEY;
    }

    double ofReduction(ReduceBySemiJoin.Candidate candidate) {
        RelNode reducer = candidate.reducer().node();
        double kept = distinct(candidate.reducer()) / distinct(candidate.input());
        if (kept > MOST_KEPT_BY_REDUCER) {
            return 0;
        }
        double filtering = rows(candidate.input().node()) * costs.probeRow() + rows(reducer) * costs.buildRow();
        return (1 - kept) * work(candidate.costly(), 0)
                - filtering
                - work(reducer, costs.scanRow())
                - costs.startOperator();
    }

    /** Whether an aggregate beats sorting its input. With nearly a group a row, its hash table is the dearer. */
    boolean aggregatePays(Aggregate aggregate) {
        return rows(aggregate.getInput()) >= LEAST_ROWS_PER_KEY * rows(aggregate);
    }

    private double work(RelNode node, double scanRow) {
        double work = 0;
        for (RelNode input : node.getInputs()) {
            work += input instanceof SharedPlan ? rows(input) * scanRow : work(input, scanRow);
            if (node instanceof Join && !(input instanceof Join)) {
                work += rows(input) * (costs.probeRow() + costs.outputRow());
            } else if (groupsRows(node)) {
                work += rows(input) * costs.groupRow();
            }
        }
        if (node.getInputs().isEmpty()) {
            return rows(node) * scanRow;
        }
        return groupsRows(node) ? work + rows(node) * costs.newGroup() : work;
    }

    private static boolean groupsRows(RelNode node) {
        return switch (node) {
            case Aggregate _ -> true;
            case SetOp setOp -> !setOp.all;
            case Project project -> project.containsOver();
            default -> false;
        };
    }

    private double distinct(ReduceBySemiJoin.Key key) {
        return Math.max(
                1,
                estimator.groups(key.node(), ImmutableBitSet.of(key.column())).rows());
    }

    private double rows(RelNode node) {
        return estimator.rows(node).rows();
    }
}
