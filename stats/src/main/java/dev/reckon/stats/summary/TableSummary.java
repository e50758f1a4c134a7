package dev.reckon.stats.summary;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableEstimates.Origin;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Answers a planner from the summaries of a table's partitions. A column is decoded or merged when it is first asked
 * for, and kept. Safe for many threads.
 */
public final class TableSummary {
    /** Past both of these, a column's histogram and distinct count come from some of the chosen partitions. */
    private static final int MERGED_PARTITIONS = 16;

    private static final int MERGED_BYTES = 1 << 16;
    private static final int REMEMBERED_CHOICES = 256;

    private final List<Field> fields;
    private final Map<String, Integer> fieldIndexes;
    private final Map<String, Part> parts;
    private final Map<String, Partition> partitions;
    private final Summary whole;
    private final Keys declaredKeys;
    private final TableStatistics statistics;
    private final LoadingCache<List<String>, TableStatistics> choices;

    /**
     * A partition as it is now.
     *
     * @param bytes the size of its files
     * @param summary from when it was last read, if it was
     * @param current whether it is proven unchanged since
     * @param constants what is proven of it in any case, such as the values that a folder's name gives
     */
    public record Part(
            String id, long bytes, Optional<Summary> summary, boolean current, Map<String, ColumnFacts> constants) {}

    /**
     * @param whole the union of the partitions as they were last read
     * @param current whether those were exactly these partitions, all proven unchanged
     */
    public TableSummary(Summary whole, boolean current, List<Part> parts, Keys declaredKeys) {
        this.whole = whole;
        this.fields = whole.fields();
        this.fieldIndexes = IntStream.range(0, fields.size())
                .boxed()
                .collect(ImmutableMap.toImmutableMap(index -> fields.get(index).name(), index -> index));
        this.parts = Maps.uniqueIndex(parts, Part::id);
        this.partitions = ImmutableMap.copyOf(Maps.transformValues(this.parts, this::partitionOf));
        this.declaredKeys = declaredKeys;
        this.statistics = new TableStatistics(
                current ? factsOf(whole) : jointFacts(parts),
                estimates(
                        current || parts.isEmpty() ? (double) whole.rows() : rowsOf(parts),
                        parts,
                        index -> whole.column(index).estimates(ascends(parts, index)),
                        current ? Origin.ANALYZED : Origin.STALE));
        this.choices = CacheBuilder.newBuilder().maximumSize(REMEMBERED_CHOICES).build(CacheLoader.from(this::choose));
    }

    /** A table whose partitions, named by the keys, are all just as they were summarized. */
    public static TableSummary of(Map<String, Summary> partitions) {
        List<Part> parts = partitions.entrySet().stream()
                .map(entry -> new Part(entry.getKey(), 0, Optional.of(entry.getValue()), true, Map.of()))
                .toList();
        return new TableSummary(Summary.union(List.copyOf(partitions.values())), true, parts, Keys.NONE);
    }

    public List<Partition> partitions() {
        return List.copyOf(partitions.values());
    }

    /** Of the partitions with the given ids, or of the whole table. */
    public TableStatistics statistics(Optional<List<String>> chosen) {
        return chosen.filter(ids -> ids.size() < parts.size())
                .map(ids -> choices.getUnchecked(List.copyOf(ids)))
                .orElse(statistics);
    }

    private Partition partitionOf(Part part) {
        return new Partition(
                part.id(),
                part.summary()
                        .filter(_ -> part.current())
                        .map(this::factsOf)
                        .orElseGet(() -> new TableFacts(OptionalLong.empty(), part.constants(), Keys.NONE)));
    }

    private TableFacts factsOf(Summary summary) {
        return new TableFacts(
                OptionalLong.of(summary.rows()),
                byColumn(fieldIndexes, index -> summary.tally(index).facts()),
                Keys.NONE);
    }

    private TableFacts jointFacts(List<Part> chosen) {
        List<TableFacts> facts = chosen.stream()
                .map(part -> Objects.requireNonNull(partitions.get(part.id())).facts())
                .toList();
        if (facts.isEmpty()) {
            return TableFacts.NONE;
        }
        OptionalLong rows = facts.stream().allMatch(each -> each.rows().isPresent())
                ? OptionalLong.of(facts.stream()
                        .mapToLong(each -> each.rows().orElseThrow())
                        .sum())
                : OptionalLong.empty();
        Map<String, Integer> knownOfAll = ImmutableMap.copyOf(Maps.filterKeys(
                fieldIndexes,
                name -> facts.stream().allMatch(each -> each.columns().containsKey(name))));
        return new TableFacts(
                rows,
                byColumn(
                        knownOfAll,
                        index -> facts.stream()
                                .map(each ->
                                        each.column(fields.get(index).name()).orElseThrow())
                                .reduce(ColumnFacts::union)
                                .orElseThrow()),
                Keys.NONE);
    }

    private TableStatistics choose(List<String> ids) {
        List<Part> chosen = ids.stream()
                .map(id -> Objects.requireNonNull(parts.get(id), () -> "no partition " + id))
                .toList();
        List<Summary> summaries =
                chosen.stream().flatMap(part -> part.summary().stream()).toList();
        Origin origin = !chosen.stream().allMatch(Part::current)
                ? Origin.STALE
                : summaries.size() > MERGED_PARTITIONS ? Origin.EXTRAPOLATED : Origin.ANALYZED;
        IntFunction<ColumnEstimates> columns = index ->
                merge(summaries.isEmpty() ? List.of(whole) : summaries, index).estimates(ascends(chosen, index));
        return new TableStatistics(jointFacts(chosen), estimates(rowsOf(chosen), chosen, columns, origin));
    }

    private static boolean ascends(List<Part> parts, int column) {
        Tally sofar = null;
        for (Part part : parts) {
            if (part.summary().isPresent()) {
                Tally next = part.summary().get().tally(column);
                sofar = sofar == null ? next : sofar.followedBy(next);
                if (!sofar.sorted()) {
                    return false;
                }
            }
        }
        return sofar != null;
    }

    private static ColumnSummary merge(List<Summary> summaries, int column) {
        if (summaries.size() <= MERGED_PARTITIONS || storedBytes(summaries, column) <= MERGED_BYTES) {
            return ColumnSummary.union(
                    summaries.stream().map(summary -> summary.column(column)).toList());
        }
        Tally all = summaries.stream()
                .map(summary -> summary.tally(column))
                .reduce(Tally::beside)
                .orElseThrow();
        List<ColumnSummary> evenlySpaced = IntStream.range(0, MERGED_PARTITIONS)
                .mapToObj(i -> summaries.get(i * (summaries.size() - 1) / (MERGED_PARTITIONS - 1)))
                .map(summary -> summary.column(column))
                .toList();
        return ColumnSummary.extrapolate(all, evenlySpaced);
    }

    private static long storedBytes(List<Summary> summaries, int column) {
        return summaries.stream()
                .mapToLong(summary -> summary instanceof StoredSummary stored
                        ? stored.columnBytes(column).byteSize()
                        : MERGED_BYTES)
                .sum();
    }

    /** A partition that was never read counts as an average one. */
    private double rowsOf(List<Part> chosen) {
        double typical = parts.values().stream()
                .flatMap(part -> part.summary().stream())
                .mapToLong(Summary::rows)
                .average()
                .orElse((double) whole.rows() / Math.max(1, parts.size()));
        return chosen.stream()
                .mapToDouble(part ->
                        part.summary().map(summary -> (double) summary.rows()).orElse(typical))
                .sum();
    }

    private TableEstimates estimates(
            double rows, List<Part> chosen, IntFunction<ColumnEstimates> columns, Origin origin) {
        long bytes = chosen.stream().mapToLong(Part::bytes).sum();
        return new TableEstimates(
                rows,
                bytes == 0 ? OptionalLong.empty() : OptionalLong.of(bytes),
                byColumn(fieldIndexes, columns),
                declaredKeys,
                origin);
    }

    /** A map that computes a column's entry when it is first read. */
    private static <T> Map<String, T> byColumn(Map<String, Integer> indexes, IntFunction<T> compute) {
        Map<Integer, T> computed = new ConcurrentHashMap<>();
        return Maps.transformValues(indexes, index -> computed.computeIfAbsent(index, compute::apply));
    }
}
