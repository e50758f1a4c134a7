package dev.reckon.optimizer.history;

import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/**
 * Learns from measured plans, and lets later queries be estimated from them. Give it to the optimizer's builder.
 *
 * @param history asked for only under {@link #USE_HISTORY}
 */
public record Learning(Supplier<History> history, DataVersions versions) implements EstimateLayer.Factory {
    /** Switches both the recording and the use of history. */
    public static final SessionProperty<Boolean> USE_HISTORY = SessionProperty.flag(
            "use_history", false, "Keep the row counts that EXPLAIN ANALYZE measures, and estimate from them.");

    @Override
    public Optional<EstimateLayer> open(RelNode query, Planning planning, Estimator below) {
        return planning.get(USE_HISTORY)
                ? Optional.of(history.get())
                        .filter(kept -> !kept.isEmpty())
                        .map(kept -> new HistoryLayer(kept, versions))
                : Optional.empty();
    }

    @Override
    public List<SessionProperty<?>> properties() {
        return List.of(USE_HISTORY);
    }

    /** Keeps the rows that the operators of a plan gave. */
    public void record(Map<RelNode, Long> actualRows) {
        Signatures signatures = new Signatures(versions);
        History kept = history.get();
        actualRows.forEach((rel, rows) -> kept.record(signatures.rows(rel), (double) rows));
    }
}
