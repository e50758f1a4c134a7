package dev.reckon.optimizer.probe;

import dev.reckon.optimizer.estimate.Corrections;
import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.history.Signature;
import dev.reckon.optimizer.history.Signatures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.util.ImmutableBitSet;

/** Estimates from what one query's probes measured. */
record ProbeLayer(Map<Signature, Double> measured, Signatures signatures) implements EstimateLayer {
    @Override
    public RowEstimate rows(RelNode rel, RowEstimate fallback, Estimator estimator) {
        Double rows = rel instanceof Filter ? measured.get(signatures.rows(rel)) : null;
        return rows == null || fallback.isEmpty() ? fallback : new RowEstimate(rows, RowEstimate.Source.PROBE);
    }

    @Override
    public JoinEstimates joins(JoinGraph graph, JoinEstimates fallback, Estimator estimator) {
        List<Corrections.Correction> corrections = new ArrayList<>();
        for (ImmutableBitSet pair : new JoinProbes(graph).pairs()) {
            Double rows = measured.get(signatures.rows(graph, pair));
            if (rows != null) {
                corrections.add(Corrections.Correction.of(pair, rows, fallback));
            }
        }
        return new Corrections(graph.relations().size(), corrections).applyTo(fallback, RowEstimate.Source.PROBE);
    }
}
