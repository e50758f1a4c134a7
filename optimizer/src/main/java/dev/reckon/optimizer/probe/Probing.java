package dev.reckon.optimizer.probe;

import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.history.DataVersions;
import dev.reckon.optimizer.history.History;
import dev.reckon.optimizer.history.Signature;
import dev.reckon.optimizer.history.Signatures;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.session.SessionProperty;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Measures filters and joins on samples of the data while a query is planned, if its session asks for that. Give it to
 * the optimizer's builder. It remembers the answers until their tables change.
 */
public final class Probing implements EstimateLayer.Factory {
    /** Switches the probes of filters. */
    public static final SessionProperty<Boolean> SAMPLE_FILTERS = SessionProperty.flag(
            "sample_filters", false, "While planning, run each scan's filter on a sample of its partitions.");
    /** Switches the probes of joins. */
    public static final SessionProperty<Boolean> SAMPLE_JOINS = SessionProperty.flag(
            "sample_joins", false, "While planning, run each join of two scans on a sample of its keys.");
    /** The size of a probe's sample. */
    public static final SessionProperty<Long> PROBE_ROWS = SessionProperty.integer(
            "probe_rows", 100_000, 1, Long.MAX_VALUE, "About how many rows of a table a probe samples.");
    /** The deadline that a query's probes share. */
    public static final SessionProperty<Long> TIMEOUT_MS = SessionProperty.integer(
            "probe_timeout_ms", 2_000, 1, Integer.MAX_VALUE, "How long planning waits for all of a query's probes.");

    private static final int MOST_PROBES = 32;
    private static final int CACHED_ANSWERS = 10_000;

    private final RowCounter counter;
    private final DataVersions versions;
    private final Function<RelOptTable, List<String>> partitions;
    private final History cache = new History(CACHED_ANSWERS);

    /** Probes for one engine, given the ids of all partitions of a table, or none if it cannot be read in parts. */
    public Probing(RowCounter counter, DataVersions versions, Function<RelOptTable, List<String>> partitions) {
        this.counter = counter;
        this.versions = versions;
        this.partitions = partitions;
    }

    @Override
    public List<SessionProperty<?>> properties() {
        return List.of(SAMPLE_FILTERS, SAMPLE_JOINS, PROBE_ROWS, TIMEOUT_MS);
    }

    @Override
    public Optional<EstimateLayer> open(RelNode query, Planning planning, Estimator below) {
        return planning.get(SAMPLE_FILTERS) || planning.get(SAMPLE_JOINS)
                ? Optional.of(new Round(planning, below).probe(query))
                : Optional.empty();
    }

    /** One query's probes. */
    private final class Round {
        private final Planning planning;
        private final Estimator estimator;
        private final Signatures signatures = new Signatures(versions);
        private final Map<Signature, Probe> wanted = new LinkedHashMap<>();
        private final Map<Signature, Double> measured = new HashMap<>();

        Round(Planning planning, Estimator estimator) {
            this.planning = planning;
            this.estimator = estimator;
        }

        EstimateLayer probe(RelNode query) {
            collect(query);
            List<Probe> probes = wanted.values().stream().limit(MOST_PROBES).toList();
            List<OptionalLong> counts = probes.isEmpty()
                    ? List.of()
                    : counter.count(
                            probes.stream().map(Probe::sample).toList(), Duration.ofMillis(planning.get(TIMEOUT_MS)));
            for (int i = 0; i < probes.size(); i++) {
                Probe probe = probes.get(i);
                counts.get(i).ifPresent(count -> {
                    measured.put(probe.subject(), probe.rows(count));
                    cache.record(cacheKey(probe), probe.rows(count));
                });
            }
            long missed = wanted.keySet().stream()
                    .filter(subject -> !measured.containsKey(subject))
                    .count();
            if (missed > 0) {
                planning.note("%d of %d probes gave no answer in time, so other estimates stand in."
                        .formatted(missed, wanted.size()));
            }
            return new ProbeLayer(measured, signatures);
        }

        private void collect(RelNode rel) {
            double rows = (double) planning.get(PROBE_ROWS);
            if (JoinGraph.isRegion(rel)) {
                JoinGraph graph = JoinGraph.of(rel);
                graph.relations().forEach(relation -> collect(relation.rel()));
                JoinProbes joins = new JoinProbes(graph);
                for (ImmutableBitSet pair : planning.get(SAMPLE_JOINS) ? joins.pairs() : List.<ImmutableBitSet>of()) {
                    joins.of(pair, rows, estimator, signatures).ifPresent(this::want);
                }
            } else if (rel instanceof Filter filter
                    && filter.getInput() instanceof TableScan scan
                    && planning.get(SAMPLE_FILTERS)) {
                List<String> surviving =
                        scan instanceof PartitionScan pruned ? pruned.partitions() : partitions.apply(scan.getTable());
                want(FilterProbes.of(filter, scan, surviving, rows, estimator, signatures));
            } else {
                rel.getInputs().forEach(this::collect);
            }
        }

        /** A sub-plan with a parameter or an outer query's column cannot run by itself, and is not repeatable. */
        private void want(Probe probe) {
            OptionalDouble cached = cache.rows(cacheKey(probe));
            if (cached.isPresent()) {
                measured.put(probe.subject(), cached.getAsDouble());
            } else if (probe.subject().repeatable()) {
                wanted.putIfAbsent(probe.subject(), probe);
            }
        }

        private Signature cacheKey(Probe probe) {
            return probe.subject().as("sample of " + planning.get(PROBE_ROWS));
        }
    }
}
