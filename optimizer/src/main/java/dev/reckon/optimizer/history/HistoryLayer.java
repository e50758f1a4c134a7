package dev.reckon.optimizer.history;

import dev.reckon.optimizer.estimate.Corrections;
import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.estimate.RowEstimate.Source;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Replaces estimates by the rows that the same sub-plan gave in an earlier run. A join that was never measured is
 * scaled by the errors on its measured parts: otherwise the search would flee to whatever is still underestimated.
 */
final class HistoryLayer implements EstimateLayer {
    /** Bounds the search for the measured sub-joins of a large graph. */
    private static final int MAX_LOOKUPS = 10_000;

    private final History history;
    private final Signatures signatures;

    HistoryLayer(History history, DataVersions versions) {
        this.history = history;
        this.signatures = new Signatures(versions);
    }

    @Override
    public RowEstimate rows(RelNode rel, RowEstimate fallback, Estimator estimator) {
        return recall(signatures.rows(rel), fallback);
    }

    @Override
    public RowEstimate groups(RelNode rel, ImmutableBitSet fields, RowEstimate fallback, Estimator estimator) {
        return recall(signatures.groups(rel, fields), fallback);
    }

    @Override
    public JoinEstimates joins(JoinGraph graph, JoinEstimates fallback, Estimator estimator) {
        JoinEstimates corrected = new Corrections(graph.relations().size(), measuredSubJoins(graph, fallback))
                .applyTo(fallback, Source.HISTORY);
        return new JoinEstimates() {
            @Override
            public RowEstimate rows(ImmutableBitSet relations) {
                return corrected.rows(relations);
            }

            @Override
            public RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet columns) {
                return recall(signatures.groups(graph, relations, columns), corrected.groups(relations, columns));
            }
        };
    }

    private RowEstimate recall(Signature signature, RowEstimate fallback) {
        OptionalDouble measured = history.rows(signature);
        return measured.isEmpty() || fallback.source() == Source.FACT
                ? fallback
                : new RowEstimate(measured.getAsDouble(), Source.HISTORY);
    }

    /** Each measured join had measured inputs, so all are found by pairing up those found so far. */
    private List<Corrections.Correction> measuredSubJoins(JoinGraph graph, JoinEstimates fallback) {
        List<ImmutableBitSet> found = new ArrayList<>();
        graph.all().forEachInt(relation -> found.add(ImmutableBitSet.of(relation)));
        Set<ImmutableBitSet> tried = new HashSet<>();
        List<Corrections.Correction> corrections = new ArrayList<>();
        for (int later = 1; later < found.size() && tried.size() < MAX_LOOKUPS; later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                ImmutableBitSet set = found.get(earlier).union(found.get(later));
                if (!found.get(earlier).intersects(found.get(later)) && tried.add(set)) {
                    history.rows(signatures.rows(graph, set)).ifPresent(rows -> {
                        found.add(set);
                        corrections.add(Corrections.Correction.of(set, rows, fallback));
                    });
                }
            }
        }
        return corrections;
    }
}
