package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.SplittableRandom;
import org.apache.calcite.util.ImmutableBitSet;

/** Gives each set of relations a size that has nothing to do with the data, so that any valid plan can win. */
record ArbitraryEstimates(long seed) implements EstimateLayer, JoinEstimates {
    @Override
    public JoinEstimates joins(JoinGraph graph, JoinEstimates fallback, Estimator estimator) {
        return this;
    }

    @Override
    public RowEstimate rows(ImmutableBitSet relations) {
        return RowEstimate.formula(Math.pow(10, 4 + 5 * draw(relations)));
    }

    @Override
    public RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet columns) {
        return RowEstimate.formula(Math.pow(rows(relations).rows(), draw(columns)));
    }

    private double draw(ImmutableBitSet set) {
        return new SplittableRandom(seed * 1_000_003 + set.hashCode()).nextDouble();
    }
}
