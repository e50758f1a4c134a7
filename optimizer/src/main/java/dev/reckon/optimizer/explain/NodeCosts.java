package dev.reckon.optimizer.explain;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.physical.OperatorCosts;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.optimizer.rel.PhysicalJoin;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;

/** What each node of a finished plan costs without its inputs, in milliseconds of one core. */
final class NodeCosts {
    private static final double NANOS_IN_A_MILLISECOND = 1e6;

    private final OperatorCosts costs;
    private final Estimator estimator;

    NodeCosts(OperatorCosts costs, Estimator estimator) {
        this.costs = costs;
        this.estimator = estimator;
    }

    double of(RelNode rel) {
        double nanos = switch (rel) {
            case TableScan scan -> costs.scan(rows(scan));
            case Join join -> join(join);
            case PhysicalAggregate aggregate
            when aggregate.isStreaming() -> costs.streamingAggregate(rows(aggregate.getInput()), rows(rel));
            case Aggregate aggregate -> costs.hashAggregate(rows(aggregate.getInput()), rows(rel), width(rel));
            case Sort sort
            when !sort.getCollation().getKeys().isEmpty() -> costs.sort(rows(sort.getInput()), width(rel), 1);
            case BucketSort sort -> costs.sort(rows(sort.getInput()), width(rel), 1);
            default -> 0;
        };
        return nanos / NANOS_IN_A_MILLISECOND;
    }

    private double join(Join join) {
        double left = rows(join.getLeft());
        double right = rows(join.getRight());
        return switch (join instanceof PhysicalJoin physical ? physical.method() : JoinMethod.HASH) {
            case HASH -> costs.hashJoin(left, right, width(join.getRight()), rows(join));
            case HASH_BUILD_LEFT -> costs.hashJoin(right, left, width(join.getLeft()), rows(join));
            case MERGE -> costs.mergeJoin(left, right, rows(join));
            case LOOKUP -> costs.lookupJoin(left, rows(join));
            case NESTED_LOOP -> costs.nestedLoopJoin(left, right, width(join.getRight()), rows(join));
        };
    }

    private double rows(RelNode rel) {
        return estimator.rows(rel).rows();
    }

    private double width(RelNode rel) {
        return estimator.width(rel);
    }
}
