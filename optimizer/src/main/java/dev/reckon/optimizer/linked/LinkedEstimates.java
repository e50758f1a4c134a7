package dev.reckon.optimizer.linked;

import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.fetch.QueryStatistics;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.rules.plan.SharedPlan;
import dev.reckon.stats.Attachment;
import dev.reckon.stats.linked.TableSample;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The layer of estimates that reads linked samples, for one query. */
public final class LinkedEstimates implements EstimateLayer {
    /** Whether estimates use the stored samples. */
    public static final SessionProperty<Boolean> USE_SAMPLES =
            SessionProperty.flag("use_samples", true, "Estimate filters, joins and groups from the linked samples.");

    private static final Attachment<IndexedSample> SAMPLE =
            new Attachment<>(TableSample.SECTION, bytes -> new IndexedSample(TableSample.decode(bytes)));

    private final QueryStatistics statistics;
    private final Interpreter interpreter;
    private final IdentityHashMap<RelNode, Optional<SampledRelation>> sampled = new IdentityHashMap<>();

    /** Evaluates conditions with an interpreter that is best kept from query to query. */
    public LinkedEstimates(QueryStatistics statistics, Interpreter interpreter) {
        this.statistics = statistics;
        this.interpreter = interpreter;
    }

    /** This layer, unless the session turns it off. */
    public static List<EstimateLayer> layers(Planning planning, QueryStatistics statistics, Interpreter interpreter) {
        return planning.get(USE_SAMPLES) ? List.of(new LinkedEstimates(statistics, interpreter)) : List.of();
    }

    /** What to fetch with each table's statistics. */
    public static List<Attachment<?>> attachments(Planning planning) {
        return planning.get(USE_SAMPLES) ? List.of(SAMPLE) : List.of();
    }

    @Override
    public RowEstimate rows(RelNode rel, RowEstimate fallback, Estimator estimator) {
        if (!(rel instanceof Filter) || fallback.source() == RowEstimate.Source.FACT) {
            return fallback;
        }
        return sampleOf(rel)
                .filter(relation -> !relation.conditions().isEmpty())
                .map(relation -> new RowEstimate(FilterRows.of(relation, fallback.rows()), RowEstimate.Source.SAMPLE))
                .orElse(fallback);
    }

    @Override
    public RowEstimate groups(RelNode rel, ImmutableBitSet fields, RowEstimate fallback, Estimator estimator) {
        if (fields.isEmpty() || isKnownAlready(rel, fields) || sampleOf(rel).isEmpty()) {
            return fallback;
        }
        List<JoinGraph.Column> columns = IntStream.range(0, rel.getRowType().getFieldCount())
                .mapToObj(field -> new JoinGraph.Column(0, field))
                .toList();
        JoinGraph alone = new JoinGraph(
                List.of(new JoinGraph.Relation(rel, 0)),
                columns,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
        JoinEstimates below = new JoinEstimates() {
            @Override
            public RowEstimate rows(ImmutableBitSet relations) {
                return estimator.rows(rel);
            }

            @Override
            public RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet some) {
                return some.equals(fields)
                        ? fallback
                        : RowEstimate.formula(
                                estimator.column(rel, some.nextSetBit(0)).distinct());
            }
        };
        return joins(alone, below, estimator).groups(alone.all(), fields);
    }

    /** A column's own sketch saw every row, and columns that are only passed on were counted below. */
    private static boolean isKnownAlready(RelNode rel, ImmutableBitSet fields) {
        return switch (rel) {
            case TableScan _ -> fields.cardinality() == 1;
            case Project project ->
                fields.allMatch(field -> project.getProjects().get(field) instanceof RexInputRef);
            default -> false;
        };
    }

    @Override
    public JoinEstimates joins(JoinGraph graph, JoinEstimates fallback, Estimator estimator) {
        if (graph.relations().size() > Long.SIZE) {
            return fallback;
        }
        List<@Nullable SampledRelation> relations = new ArrayList<>();
        boolean any = false;
        for (JoinGraph.Relation relation : graph.relations()) {
            relations.add(sampleOf(relation.rel()).orElse(null));
            any |= relations.getLast() != null;
        }
        return any ? new SampledJoins(new LinkGraph(graph, relations), fallback, estimator, interpreter) : fallback;
    }

    private Optional<SampledRelation> sampleOf(RelNode rel) {
        Optional<SampledRelation> known = sampled.get(rel);
        if (known == null) {
            known = switch (rel) {
                case TableScan scan -> scanOf(scan).map(all -> all.filter(pruning(scan)));
                case Filter filter
                when filter.getInput() instanceof TableScan scan ->
                    scanOf(scan).map(all -> all.filter(pruning(scan, filter.getCondition())));
                case Filter filter ->
                    sampleOf(filter.getInput()).map(input -> input.filter(List.of(filter.getCondition())));
                case Project project
                when !project.containsOver() ->
                    sampleOf(project.getInput()).map(input -> input.project(project.getProjects()));
                case SharedPlan shared -> sampleOf(shared.getInput());
                default -> Optional.empty();
            };
            sampled.put(rel, known);
        }
        return known;
    }

    private Optional<SampledRelation> scanOf(TableScan scan) {
        return statistics
                .attachment(scan, SAMPLE)
                .filter(sample -> sample.size() > 0)
                .map(sample -> SampledRelation.scan(sample, scan.getRowType().getFieldNames(), interpreter));
    }

    /** A sample is of the whole table, so what pruned the scan counts among its conditions. */
    private static List<RexNode> pruning(TableScan scan, RexNode... conditions) {
        List<RexNode> all = new ArrayList<>(List.of(conditions));
        if (scan instanceof PartitionScan pruned) {
            all.add(pruned.prunedBy());
        }
        return all;
    }
}
