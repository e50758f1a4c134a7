package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Knows more than the formulas about some parts of a query. Each method is given the answer of the layers below it, and
 * returns that where it has nothing better. It may ask the estimator about the inputs of what it is asked about.
 */
public interface EstimateLayer {
    /** Makes a layer for each query that is to have one. Threads share it. */
    interface Factory {
        /**
         * The layer for a query, if the session asks for it.
         *
         * @param query normalized, with its joins as written
         * @param below the estimates without this layer
         */
        Optional<EstimateLayer> open(RelNode query, Planning planning, Estimator below);

        /** The session properties that steer the layer. */
        List<SessionProperty<?>> properties();
    }

    /** Refines the rows of a node, such as a filter over a scan. Joins go through {@link #joins} instead. */
    default RowEstimate rows(RelNode rel, RowEstimate fallback, Estimator estimator) {
        return fallback;
    }

    /** Refines the number of distinct combinations of some fields of a node that is not a join. */
    default RowEstimate groups(RelNode rel, ImmutableBitSet fields, RowEstimate fallback, Estimator estimator) {
        return fallback;
    }

    /** Refines the sub-joins of a graph. The fallback already starts from the refined rows of each relation. */
    default JoinEstimates joins(JoinGraph graph, JoinEstimates fallback, Estimator estimator) {
        return fallback;
    }
}
