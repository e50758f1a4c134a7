package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.planning.Planning;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.ImmutableBitSet;

/** The estimates of one query, each worked out when first asked for and kept by node. Used by one thread. */
public final class Estimator {
    private final Planning planning;
    private final List<EstimateLayer> layers;
    private final IdentityHashMap<RelNode, RowEstimate> rows = new IdentityHashMap<>();

    /** Estimates by the formulas, refined by each layer in turn, so that the last one has the last word. */
    public Estimator(Planning planning, List<EstimateLayer> layers) {
        this.planning = planning;
        this.layers = List.copyOf(layers);
    }

    /** The rows that a node returns. */
    public RowEstimate rows(RelNode rel) {
        RowEstimate estimate = rows.get(rel);
        if (estimate == null) {
            planning.checkCancelled();
            estimate = RowEstimate.formula(
                    rel instanceof TableScan scan
                            ? scan.getTable().getRowCount()
                            : rel.getInputs().stream()
                                    .mapToDouble(input -> rows(input).rows())
                                    .max()
                                    .orElse(1));
            for (EstimateLayer layer : layers) {
                estimate = layer.rows(rel, estimate, this);
            }
            rows.put(rel, estimate);
        }
        return estimate;
    }

    /** What one field of a node holds. */
    public ColumnEstimate column(RelNode rel, int field) {
        return new ColumnEstimate(rows(rel).rows(), 0, 8);
    }

    /** The distinct combinations of some fields of a node, NULL counting as a value. */
    public RowEstimate groups(RelNode rel, ImmutableBitSet fields) {
        return fields.isEmpty() ? RowEstimate.formula(1) : rows(rel);
    }

    /** The estimates for every sub-join of a graph. */
    public JoinEstimates joins(JoinGraph graph) {
        JoinEstimates estimates = new JoinEstimates() {
            @Override
            public RowEstimate rows(ImmutableBitSet relations) {
                double largest = 1;
                for (int relation : relations) {
                    largest = Math.max(
                            largest,
                            Estimator.this
                                    .rows(graph.relations().get(relation).rel())
                                    .rows());
                }
                return RowEstimate.formula(largest);
            }

            @Override
            public RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet columns) {
                return rows(relations);
            }
        };
        for (EstimateLayer layer : layers) {
            estimates = layer.joins(graph, estimates, this);
        }
        return estimates;
    }

    /** Fixes the rows of a node that was built from an estimate, so that EXPLAIN agrees with the search. */
    public void pin(RelNode rel, RowEstimate estimate) {
        rows.put(rel, estimate);
    }
}
