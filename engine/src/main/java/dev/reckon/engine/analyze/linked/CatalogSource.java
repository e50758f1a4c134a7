package dev.reckon.engine.analyze.linked;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.linked.gather.SampleSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A catalog's table as a source of samples. Each file is a partition, and a database's table is one. */
record CatalogSource(
        CatalogTable table,
        TableEstimates estimates,
        List<Source> sources,
        Map<String, String> partitions,
        Scanner scanner)
        implements SampleSource {
    /** Of a table's files, and of its bytes. */
    private static final double MOST_OUTDATED_SHARE = 0.05;

    /** The table without some columns, if its rows have been analyzed as they are now. */
    static Optional<CatalogSource> of(CatalogTable table, List<String> leftOut, CatalogStatistics statistics) {
        List<Source> sources = statistics.sourcesOf(table);
        return statistics
                .provider(List.of(table))
                .statistics(StatisticsRequest.wholeTable(TableName.of(table.name()), Set.copyOf(table.columnNames())))
                .map(TableStatistics::estimates)
                .filter(all -> all.origin() == TableEstimates.Origin.ANALYZED && !sources.isEmpty())
                .map(all -> new TableEstimates(
                        all.rows(),
                        all.bytes(),
                        Maps.filterKeys(all.columns(), column -> !leftOut.contains(column)),
                        all.declaredKeys(),
                        all.origin()))
                .map(estimates -> new CatalogSource(
                        table,
                        estimates,
                        sources,
                        sources.stream().collect(toMap(Source::name, Source::version)),
                        statistics.scannerOf(table)));
    }

    /**
     * If little of the table has changed or gone since it was sampled at these versions, the same table as if nothing had.
     * A sample only gives estimates, and to take a file out of one means reading all the others again.
     */
    CatalogSource overlookingFewChanges(Map<String, String> sampled) {
        Set<String> outdated = Maps.filterEntries(
                        sampled, file -> !file.getValue().equals(partitions.get(file.getKey())))
                .keySet();
        long outdatedBytes = sources.stream()
                .filter(source -> outdated.contains(source.name()))
                .mapToLong(Source::bytes)
                .sum();
        if (outdated.size() > MOST_OUTDATED_SHARE * sampled.size()
                || outdatedBytes
                        > MOST_OUTDATED_SHARE
                                * sources.stream().mapToLong(Source::bytes).sum()) {
            return this;
        }
        Map<String, String> versions = new HashMap<>(partitions);
        versions.putAll(sampled);
        return new CatalogSource(table, estimates, sources, versions, scanner);
    }

    @Override
    public TableName name() {
        return TableName.of(table.name());
    }

    @Override
    public <C extends RowCollector> C read(List<String> chosen, List<String> columns, Pass<C> pass) {
        Set<String> names = Set.copyOf(chosen);
        return scanner.collect(
                table,
                sources.stream().filter(source -> names.contains(source.name())).toList(),
                columns.stream().map(table.columnNames()::indexOf).toList(),
                pass);
    }
}
