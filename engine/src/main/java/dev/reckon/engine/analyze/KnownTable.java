package dev.reckon.engine.analyze;

import static java.util.stream.Collectors.toMap;

import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.TableSummary;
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
    private final Optional<TableSummary> summary;
    private final Optional<TableStatistics> declared;
    private final List<Partition> partitions;

    KnownTable(CatalogTable table, List<Source> sources, Optional<SummaryFile> stored, VerifiedKeys verifiedKeys) {
        List<Field> fields = Fields.of(table);
        this.table = table;
        this.sources = sources;
        this.version = Versions.ofAll(sources.stream().map(Source::version).toList());
        this.file = stored.filter(
                each -> !sources.isEmpty() && each.manifest().fields().equals(fields));
        this.verifiedKeys = verifiedKeys;
        List<TableSummary.Part> parts = sources.stream()
                .map(source -> new TableSummary.Part(
                        source.name(),
                        source.bytes(),
                        file.flatMap(each -> each.lastSummaryOf(source)),
                        file.filter(each -> each.sections().sectionNames().contains(source.version()))
                                .isPresent(),
                        constantsOf(source, fields)))
                .toList();
        this.summary = file.map(each -> new TableSummary(each.whole(), isCurrent(), parts, Declarations.keys(table)));
        this.declared = rows() == 0 ? Declarations.statistics(table) : Optional.empty();
        this.partitions = summary.map(TableSummary::partitions)
                .orElseGet(() -> parts.stream()
                        .map(part -> new Partition(
                                part.id(), new TableFacts(OptionalLong.empty(), part.constants(), Keys.NONE)))
                        .toList());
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
        return sources.isEmpty()
                || file.filter(each -> each.manifest().version().equals(version))
                        .isPresent();
    }

    /** As last counted. */
    long rows() {
        return file.map(each -> each.whole().rows()).orElse(0L);
    }

    List<Partition> partitions() {
        return table instanceof StreamedTable ? List.of() : partitions;
    }

    /** Declared figures stand in where no rows were counted. */
    Optional<TableStatistics> statistics(Optional<List<String>> chosen) {
        Optional<TableStatistics> statistics = declared.or(() -> summary.map(each -> each.statistics(chosen)));
        return table instanceof StreamedTable streamed
                ? statistics.map(each -> new TableStatistics(streamed.enforcedFacts(), each.estimates()))
                : statistics;
    }

    private static Map<String, ColumnFacts> constantsOf(Source source, List<Field> fields) {
        return source instanceof Source.File file
                ? file.table().partitionColumns().stream()
                        .collect(toMap(
                                column -> fields.get(column).name(),
                                column ->
                                        ColumnFacts.constant(fields.get(column).type(), file.partitionValue(column))))
                : Map.of();
    }
}
