package dev.reckon.engine.analyze;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.PartitionIndex;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.TableSummary;
import dev.reckon.stats.summary.TableSummary.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** One snapshot of a table, with what the store says of it. It is immutable, and kept while the table is unchanged. */
final class KnownTable {
    private final CatalogTable table;
    private final List<Source> sources;
    private final String version;
    private final Optional<SummaryFile> file;
    private final VerifiedKeys verifiedKeys;
    private final boolean current;
    private final Optional<TableSummary> summary;
    private final Optional<TableStatistics> declared;
    private final List<Partition> partitions;

    KnownTable(CatalogTable table, List<Source> sources, Optional<SummaryFile> stored, VerifiedKeys verifiedKeys) {
        List<Field> fields = Fields.of(table);
        this.table = table;
        this.sources = sources;
        this.version = Versions.ofSources(sources);
        this.file = stored.filter(
                each -> !sources.isEmpty() && each.manifest().fields().equals(fields));
        this.verifiedKeys = verifiedKeys;
        boolean summarized =
                file.filter(each -> each.manifest().version().equals(version)).isPresent();
        this.current = sources.isEmpty() || (summarized && file.orElseThrow().isComplete());
        Map<String, Integer> partitionColumns = Maps.uniqueIndex(
                Source.partitionColumnsOf(table), column -> fields.get(column).name());
        List<TableSummary.Part> parts = sources.stream()
                .map(source -> partOf(
                        source,
                        Maps.transformValues(
                                partitionColumns,
                                column -> ColumnFacts.constant(
                                        fields.get(column).type(), source.constant(table, column)))))
                .toList();
        this.summary = file.map(each -> new TableSummary(each.whole(), summarized, parts, Declarations.keys(table)));
        this.declared = rows() == 0 ? Declarations.statistics(table) : Optional.empty();
        this.partitions = summary.map(TableSummary::partitions)
                .orElseGet(() -> new PartitionIndex(Lists.transform(
                        parts,
                        part -> new Partition(
                                part.id(), new TableFacts(OptionalLong.empty(), part.constants(), Keys.NONE)))));
    }

    private TableSummary.Part partOf(Source source, Map<String, ColumnFacts> constants) {
        SummaryFile stored = file.orElse(null);
        String lastRead = stored == null ? null : stored.manifest().sources().get(source.name());
        if (stored == null || lastRead == null) {
            return new TableSummary.Part(
                    source.name(), source.bytes(), Optional.empty(), Optional::empty, State.STALE, constants);
        }
        State state = !lastRead.equals(source.version())
                ? State.STALE
                : source.evidence() == Source.Evidence.FINGERPRINT ? State.PROVEN : State.PRESUMED;
        return new TableSummary.Part(
                source.name(),
                source.bytes(),
                stored.tallies(lastRead),
                () -> stored.summary(lastRead),
                state,
                constants);
    }

    CatalogTable table() {
        return table;
    }

    List<Source> sources() {
        return sources;
    }

    String version() {
        return version;
    }

    Optional<SummaryFile> file() {
        return file;
    }

    VerifiedKeys verifiedKeys() {
        return verifiedKeys;
    }

    /** Whether there is nothing to read, or to forget. */
    boolean isCurrent() {
        return current;
    }

    /** As last counted. */
    long rows() {
        return file.map(each -> each.whole().rows()).orElse(0L);
    }

    List<Partition> partitions() {
        return Source.isWhole(sources) ? List.of() : partitions;
    }

    /** Declared figures stand in where no rows were counted. */
    Optional<TableStatistics> statistics(Optional<List<String>> chosen) {
        Optional<TableStatistics> statistics = declared.or(() -> summary.map(each -> each.statistics(chosen)));
        return table instanceof StreamedTable streamed
                ? statistics.map(each -> new TableStatistics(streamed.enforcedFacts(), each.estimates()))
                : statistics;
    }
}
