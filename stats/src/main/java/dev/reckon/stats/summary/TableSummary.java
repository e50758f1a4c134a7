package dev.reckon.stats.summary;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.PartitionIndex;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableEstimates.Origin;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableStatistics;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Answers a planner from the summaries of a table's partitions. A column is decoded or merged when it is first asked
 * for, and kept. Safe for many threads.
 */
public final class TableSummary {
    /** Past both of these, a column's histogram and distinct count come from some of the chosen partitions. */
    private static final int MERGED_PARTITIONS = 16;

    private static final int MERGED_BYTES = 1 << 16;
    private static final int ONE_VALUE_BYTES = 16;
    /** Past this, the summaries are not even opened to see how small they are. */
    private static final int MERGED_SMALL_PARTITIONS = 4096;

    /** Where all of so many neighbours are chosen, what was added up over them before serves again. */
    private static final int BLOCK = 128;

    private static final int REMEMBERED_CHOICES = 256;
    private static final int REMEMBERED_PARTITIONS = 1 << 20;

    private final List<Field> fields;
    private final Map<String, Integer> fieldIndexes;
    private final List<Part> parts;
    private final Object2IntMap<String> positions;
    private final PartitionIndex partitions;
    private final List<Stretch> blocks;
    private final Summary whole;
    private final double typicalRows;
    private final Keys declaredKeys;
    private final TableStatistics statistics;
    private final LoadingCache<List<String>, TableStatistics> choices;

    /** How a partition's rows stand to those that were last read. */
    public enum State {
        /** They are proven the same, so their tallies are facts. */
        PROVEN,
        /** Nothing suggests that they differ, but they may. */
        PRESUMED,
        /** They have changed, or were never read. */
        STALE
    }

    /**
     * A partition as it is now.
     *
     * @param bytes the size of its files
     * @param tallies from when it was last read, if it was
     * @param summary from then too, if it can be had; asked for only when estimates of this partition are needed
     * @param constants what is proven of it in any case, such as the values that a folder's name gives
     */
    public record Part(
            String id,
            long bytes,
            Optional<Tallies> tallies,
            Supplier<Optional<Summary>> summary,
            State state,
            Map<String, ColumnFacts> constants) {
        /** A partition whose summary is at hand. */
        public static Part of(String id, Summary summary, State state) {
            return new Part(id, 0, Optional.of(summary), () -> Optional.of(summary), state, Map.of());
        }
    }

    /**
     * @param whole the union of the partitions as they were last read
     * @param current whether those were exactly these partitions, none of them stale
     */
    public TableSummary(Summary whole, boolean current, List<Part> parts, Keys declaredKeys) {
        this.whole = whole;
        this.fields = whole.fields();
        this.fieldIndexes = IntStream.range(0, fields.size())
                .boxed()
                .collect(ImmutableMap.toImmutableMap(index -> fields.get(index).name(), index -> index));
        this.parts = List.copyOf(parts);
        this.positions = new Object2IntOpenHashMap<>(
                parts.stream().map(Part::id).toArray(String[]::new),
                IntStream.range(0, parts.size()).toArray());
        positions.defaultReturnValue(-1);
        this.partitions = new PartitionIndex(Lists.transform(parts, part -> new Partition(part.id(), factsOf(part))));
        this.typicalRows = parts.stream()
                .flatMap(part -> part.tallies().stream())
                .mapToLong(Tallies::rows)
                .average()
                .orElse((double) whole.rows() / Math.max(1, parts.size()));
        this.declaredKeys = declaredKeys;
        this.blocks =
                Lists.partition(
                                IntStream.range(0, parts.size())
                                        .mapToObj(this::stretchOf)
                                        .toList(),
                                BLOCK)
                        .stream()
                        .map(block -> Stretch.join(List.copyOf(block)))
                        .toList();
        Stretch all = Stretch.join(blocks);
        boolean proven = current && parts.stream().allMatch(part -> part.state() == State.PROVEN);
        this.statistics = new TableStatistics(
                proven
                        ? new TableFacts(
                                OptionalLong.of(whole.rows()),
                                byColumn(index -> whole.tally(index).facts()),
                                Keys.NONE)
                        : all.facts(),
                estimates(
                        current || parts.isEmpty() ? (double) whole.rows() : all.rows(),
                        all.bytes(),
                        index -> whole.column(index).estimates(all.ascends(index)),
                        current ? Origin.ANALYZED : Origin.STALE));
        this.choices = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(REMEMBERED_PARTITIONS)
                .weigher((List<String> ids, TableStatistics _) ->
                        Math.max(ids.size(), REMEMBERED_PARTITIONS / REMEMBERED_CHOICES))
                .build(CacheLoader.from(this::choose));
    }

    /** A table whose partitions, named by the keys, are all just as they were summarized. */
    public static TableSummary of(Map<String, Summary> partitions) {
        List<Part> parts = partitions.entrySet().stream()
                .map(entry -> Part.of(entry.getKey(), entry.getValue(), State.PROVEN))
                .toList();
        return new TableSummary(Summary.union(List.copyOf(partitions.values())), true, parts, Keys.NONE);
    }

    public List<Partition> partitions() {
        return partitions;
    }

    /** Of the partitions with the given ids, or of the whole table. */
    public TableStatistics statistics(Optional<List<String>> chosen) {
        return chosen.filter(ids -> ids.size() < parts.size())
                .map(ids -> choices.getUnchecked(List.copyOf(ids)))
                .orElse(statistics);
    }

    /** Its columns are decoded anew each time: kept, those of very many partitions would fill the heap. */
    private TableFacts factsOf(Part part) {
        return part.tallies()
                .filter(_ -> part.state() == State.PROVEN)
                .map(tallies -> new TableFacts(
                        OptionalLong.of(tallies.rows()),
                        Maps.transformValues(
                                fieldIndexes, index -> tallies.tally(index).facts()),
                        Keys.NONE))
                .orElseGet(() -> new TableFacts(OptionalLong.empty(), part.constants(), Keys.NONE));
    }

    private Stretch stretchOf(int position) {
        Part part = parts.get(position);
        return new Stretch(
                partitions.get(position).facts(),
                part.tallies(),
                part.tallies().map(tallies -> (double) tallies.rows()).orElse(typicalRows),
                part.bytes(),
                part.state() == State.STALE);
    }

    private TableStatistics choose(List<String> ids) {
        int[] places = ids.stream().mapToInt(this::positionOf).toArray();
        Stretch chosen = Stretch.join(stretchesOf(places));
        List<Part> read = Arrays.stream(places)
                .mapToObj(parts::get)
                .filter(part -> part.tallies().isPresent())
                .toList();
        Origin origin =
                chosen.stale() ? Origin.STALE : read.size() > MERGED_PARTITIONS ? Origin.EXTRAPOLATED : Origin.ANALYZED;
        IntFunction<ColumnEstimates> columns =
                index -> merge(read, chosen, index).estimates(chosen.ascends(index));
        return new TableStatistics(chosen.facts(), estimates(chosen.rows(), chosen.bytes(), columns, origin));
    }

    private int positionOf(String id) {
        int position = positions.getInt(id);
        checkArgument(position >= 0, "no partition %s", id);
        return position;
    }

    private List<Stretch> stretchesOf(int[] places) {
        List<Stretch> stretches = new ArrayList<>();
        for (int next = 0; next < places.length; ) {
            boolean block = startsBlock(places, next);
            stretches.add(block ? blocks.get(places[next] / BLOCK) : stretchOf(places[next]));
            next += block ? BLOCK : 1;
        }
        return stretches;
    }

    private static boolean startsBlock(int[] places, int from) {
        return places[from] % BLOCK == 0
                && from + BLOCK <= places.length
                && IntStream.range(0, BLOCK).allMatch(i -> places[from + i] == places[from] + i);
    }

    private ColumnSummary merge(List<Part> read, Stretch chosen, int column) {
        boolean all = read.size() <= MERGED_PARTITIONS || areSmall(read, column);
        Stream<Part> merged = all
                ? read.stream()
                : IntStream.range(0, MERGED_PARTITIONS)
                        .mapToObj(i -> read.get(i * (read.size() - 1) / (MERGED_PARTITIONS - 1)));
        List<ColumnSummary> columns =
                merged.flatMap(part -> columnOf(part, column).stream()).toList();
        if (columns.size() < Math.clamp(read.size(), 1, MERGED_PARTITIONS)) {
            return whole.column(column);
        }
        return all
                ? ColumnSummary.union(columns)
                : ColumnSummary.extrapolate(chosen.tallies().orElseThrow().tally(column), columns);
    }

    /** The tally of a column of one value says it all, which spares fetching the summary. */
    private static Optional<ColumnSummary> columnOf(Part part, int column) {
        return ColumnSummary.ofOneValue(part.tallies().orElseThrow().tally(column))
                .or(() -> part.summary().get().map(summary -> summary.column(column)));
    }

    private static long storedBytes(Part part, int column) {
        if (part.tallies().orElseThrow().tally(column).hasOneValue()) {
            return ONE_VALUE_BYTES;
        }
        return part.summary().get().orElse(null) instanceof StoredSummary stored
                ? stored.columnBytes(column).byteSize()
                : MERGED_BYTES;
    }

    private static boolean areSmall(List<Part> read, int column) {
        long bytesLeft = read.size() > MERGED_SMALL_PARTITIONS ? -1 : MERGED_BYTES;
        for (Iterator<Part> next = read.iterator(); next.hasNext() && bytesLeft >= 0; ) {
            bytesLeft -= storedBytes(next.next(), column);
        }
        return bytesLeft >= 0;
    }

    private TableEstimates estimates(double rows, long bytes, IntFunction<ColumnEstimates> columns, Origin origin) {
        return new TableEstimates(
                rows,
                bytes == 0 ? OptionalLong.empty() : OptionalLong.of(bytes),
                byColumn(columns),
                declaredKeys,
                origin);
    }

    /** A map that computes a column's entry when it is first read. */
    private <T> Map<String, T> byColumn(IntFunction<T> compute) {
        Map<Integer, T> computed = new ConcurrentHashMap<>();
        return Maps.transformValues(fieldIndexes, index -> computed.computeIfAbsent(index, compute::apply));
    }
}
