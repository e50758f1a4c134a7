package dev.reckon.optimizer.fetch;

import dev.reckon.optimizer.interpret.range.FunctionBounds;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.Attachment;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The second step of planning, for one query: prunes partitions, and fetches the statistics of those that are left, for
 * all tables at once. A provider that fails or is late costs only accuracy. Used by one thread.
 */
public final class Fetcher implements QueryStatistics {
    /** Turn it off for a plan that will outlive the data that it was made for. */
    public static final SessionProperty<Boolean> FACTS_FROM_DATA = SessionProperty.flag(
            "facts_from_data",
            true,
            "Let exact statistics and the list of partitions change what is computed; the plan then holds only until"
                    + " the data change.");

    public static final SessionProperty<Boolean> PRUNE_PARTITIONS =
            SessionProperty.flag("prune_partitions", true, "Skip the partitions in which no row can match.");
    public static final SessionProperty<Long> TIMEOUT = SessionProperty.integer(
            "statistics_timeout_ms", 2_000, 0, 3_600_000, "How long a query waits for statistics in all.");
    public static final List<SessionProperty<?>> PROPERTIES = List.of(FACTS_FROM_DATA, PRUNE_PARTITIONS, TIMEOUT);

    private final StatisticsProvider provider;
    private final List<Attachment<?>> attachments;
    private final boolean mayBlock;
    private final Executor executor;
    private final Deadline deadline;
    private final Pruner pruner;
    private final boolean factsFromData;
    private final boolean prunes;
    private final Map<List<String>, TableFetch> tables = new HashMap<>();
    private final IdentityHashMap<TableScan, Reading> readings = new IdentityHashMap<>();
    private final IdentityHashMap<TableScan, RexNode> prunedBy = new IdentityHashMap<>();
    private final IdentityHashMap<TableScan, TableStatistics> fetched = new IdentityHashMap<>();

    /**
     * What a scan reads.
     *
     * @param partitions null for the whole table
     */
    private record Reading(
            @Nullable List<Partition> partitions, CompletableFuture<Optional<TableStatistics>> statistics) {}

    /**
     * Starts with nothing fetched.
     *
     * @param attachments what to fetch beside each table's statistics
     */
    public Fetcher(
            StatisticsProvider provider, List<Attachment<?>> attachments, FunctionBounds functions, Planning planning) {
        this.provider = provider;
        this.attachments = attachments;
        this.mayBlock = !provider.equals(StatisticsProvider.NONE) && provider.mayBlock();
        this.executor = mayBlock ? planning.executor() : Runnable::run;
        this.deadline = new Deadline(planning);
        this.pruner = new Pruner(planning.target().semantics(), functions);
        this.factsFromData = planning.get(FACTS_FROM_DATA);
        this.prunes = factsFromData && planning.get(PRUNE_PARTITIONS);
    }

    /** The plan with each scan pruned by the filter right above it. The statistics of every scan are on their way. */
    public RelNode fetch(RelNode plan) {
        ScanUses uses = new ScanUses(plan);
        IdentityHashMap<RelNode, CompletableFuture<Reading>> pruning = new IdentityHashMap<>();
        for (RelNode leaf : uses.leaves()) {
            TableScan scan = ScanUses.scanOf(leaf);
            TableFetch table = table(scan, uses.columnsOf(scan));
            if (leaf instanceof Filter filter && canPrune(scan) && isNew(filter)) {
                pruning.computeIfAbsent(leaf, _ -> read(scan, filter.getCondition()));
            } else if (!readings.containsKey(scan)) {
                readings.put(scan, new Reading(null, table.statistics()));
            }
            if (uses.hasJoin() && canPrune(scan) && mayBlock) {
                // The other side of a join may prune it later, and then nobody should have to wait.
                var _ = table.partitions();
            }
        }
        IdentityHashMap<RelNode, RelNode> replacements = new IdentityHashMap<>();
        for (RelNode leaf : uses.leaves()) {
            if (pruning.containsKey(leaf)) {
                TableScan scan = ScanUses.scanOf(leaf);
                RelNode pruned = narrow(scan, ((Filter) leaf).getCondition(), pruning.get(leaf));
                if (pruned != scan) {
                    replacements.put(leaf, Plans.withInputs(leaf, List.of(pruned)));
                }
            }
        }
        return replacements.isEmpty() ? plan : replace(plan, replacements);
    }

    /** A scan without the partitions in which no row meets a condition: itself, a narrower one, or empty VALUES. */
    public RelNode prune(TableScan scan, RexNode condition) {
        return canPrune(scan) ? narrow(scan, condition, read(scan, condition)) : scan;
    }

    /** Whether {@link #prune} has more than one partition to choose from. */
    public boolean isPartitioned(TableScan scan) {
        if (!canPrune(scan)) {
            return false;
        }
        List<Partition> partitions =
                deadline.await(candidates(scan), table(scan).name());
        return partitions != null && partitions.size() > 1;
    }

    @Override
    public TableStatistics of(TableScan scan) {
        if (Plans.isWorkingTable(scan)) {
            return CalciteStatistics.of(scan);
        }
        TableStatistics statistics = fetched.get(scan);
        if (statistics == null) {
            TableFetch table = table(scan);
            Reading reading = readings.get(scan);
            Optional<TableStatistics> known =
                    deadline.await(reading == null ? table.statistics() : reading.statistics(), table.name());
            statistics = known == null || known.isEmpty()
                    ? CalciteStatistics.of(scan)
                    : CalciteStatistics.withKeys(
                            GuardedColumns.in(
                                    known.get(),
                                    scan.getRowType().getFieldNames(),
                                    failure -> deadline.noteFailure(table.name(), failure)),
                            scan,
                            factsFromData && isPlain(scan));
            fetched.put(scan, statistics);
        }
        return statistics;
    }

    @Override
    @SuppressWarnings("unchecked") // the provider was asked for this very attachment
    public <T> Optional<T> attachment(TableScan scan, Attachment<T> attachment) {
        if (Plans.isWorkingTable(scan)) {
            return Optional.empty();
        }
        TableFetch table = table(scan);
        Optional<T> found = (Optional<T>) deadline.await(table.attachment(attachment), table.name());
        return found == null ? Optional.empty() : found;
    }

    private TableFetch table(TableScan scan) {
        TableFetch table = tables.get(scan.getTable().getQualifiedName());
        return table != null
                ? table
                : table(scan, new HashSet<>(scan.getRowType().getFieldNames()));
    }

    private TableFetch table(TableScan scan, Set<String> columns) {
        return tables.computeIfAbsent(scan.getTable().getQualifiedName(), name -> {
            TableFetch table = new TableFetch(new TableName(name), columns, provider, executor);
            if (mayBlock) {
                attachments.forEach(attachment -> {
                    var _ = table.attachment(attachment);
                });
            }
            return table;
        });
    }

    /** An embedder's own kind of scan may have filters or projections inside it. */
    private static boolean isPlain(TableScan scan) {
        return scan instanceof LogicalTableScan || scan instanceof PartitionScan;
    }

    private boolean canPrune(TableScan scan) {
        return prunes && isPlain(scan) && !Plans.isWorkingTable(scan);
    }

    /** Pruning again by the same condition finds nothing new, and may take long to find it. */
    private boolean isNew(Filter filter) {
        return !filter.getCondition().equals(prunedBy.get((TableScan) filter.getInput()));
    }

    private CompletableFuture<List<Partition>> candidates(TableScan scan) {
        Reading reading = readings.get(scan);
        if (reading != null && reading.partitions() != null) {
            return CompletableFuture.completedFuture(reading.partitions());
        }
        CompletableFuture<List<Partition>> all = table(scan).partitions();
        return scan instanceof PartitionScan narrowed ? all.thenApply(known -> among(known, narrowed)) : all;
    }

    /** The partitions of a scan that an earlier step narrowed; none to choose from, unless all of them are known. */
    private static List<Partition> among(List<Partition> known, PartitionScan scan) {
        Set<String> ids = Set.copyOf(scan.partitions());
        List<Partition> own =
                known.stream().filter(each -> ids.contains(each.id())).toList();
        return own.size() == ids.size() ? own : List.of();
    }

    /** Prunes on the thread that lists the partitions, and asks for the survivors' statistics straight away. */
    private CompletableFuture<Reading> read(TableScan scan, RexNode condition) {
        TableFetch table = table(scan);
        Reading before = readings.get(scan);
        var rowType = scan.getRowType();
        return candidates(scan).thenApply(candidates -> {
            // The facts of a lone partition are the table's, which the next step uses anyway.
            List<Partition> survivors =
                    candidates.size() > 1 ? pruner.survivors(candidates, rowType, condition) : candidates;
            if (survivors.size() == candidates.size()) {
                return before != null ? before : new Reading(null, table.statistics());
            }
            return new Reading(
                    survivors,
                    survivors.isEmpty()
                            ? CompletableFuture.completedFuture(Optional.empty())
                            : table.statistics(survivors));
        });
    }

    private RelNode narrow(TableScan scan, RexNode condition, CompletableFuture<Reading> pending) {
        TableFetch table = table(scan);
        Reading reading = deadline.await(pending, table.name());
        if (reading == null) {
            readings.computeIfAbsent(scan, _ -> new Reading(null, table.statistics()));
            return scan;
        }
        List<Partition> survivors = reading.partitions();
        if (survivors == null || reading == readings.get(scan)) {
            readings.put(scan, reading);
            prunedBy.put(scan, condition);
            return scan;
        }
        if (survivors.isEmpty()) {
            return LogicalValues.createEmpty(scan.getCluster(), scan.getRowType());
        }
        PartitionScan narrowed = new PartitionScan(
                scan,
                survivors.stream().map(Partition::id).toList(),
                table.partitions().resultNow().size(),
                scan instanceof PartitionScan earlier
                        ? Conjuncts.and(scan.getCluster().getRexBuilder(), List.of(earlier.prunedBy(), condition))
                        : condition);
        readings.put(narrowed, reading);
        prunedBy.put(narrowed, condition);
        return narrowed;
    }

    private static RelNode replace(RelNode node, IdentityHashMap<RelNode, RelNode> replacements) {
        RelNode replacement = replacements.get(node);
        if (replacement == null) {
            replacement = Plans.mapInputs(node, input -> replace(input, replacements));
            replacements.put(node, replacement);
        }
        return replacement;
    }
}
