package dev.reckon.tests.fuzz;

import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Gives each node and each set of relations a size that has nothing to do with the data, so that any valid plan can win. */
public record ArbitraryEstimates(long seed) implements EstimateLayer, EstimateLayer.Factory, JoinEstimates {
    @Override
    public Optional<EstimateLayer> open(RelNode query, Planning planning, Estimator below) {
        return Optional.of(this);
    }

    @Override
    public List<SessionProperty<?>> properties() {
        return List.of();
    }

    @Override
    public RowEstimate rows(RelNode rel, RowEstimate fallback, Estimator estimator) {
        return RowEstimate.formula(Math.pow(10, 9 * draw(rel.getRelTypeName() + rel.getRowType())));
    }

    @Override
    public RowEstimate groups(RelNode rel, ImmutableBitSet fields, RowEstimate fallback, Estimator estimator) {
        return RowEstimate.formula(Math.pow(rows(rel, fallback, estimator).rows(), draw(fields)));
    }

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

    private double draw(Object subject) {
        return new SplittableRandom(seed * 1_000_003 + subject.hashCode()).nextDouble();
    }
}
