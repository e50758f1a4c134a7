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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A catalog's table as a source of samples. Each file is a partition, and a database's table is one. */
record CatalogSource(CatalogTable table, TableEstimates estimates, List<Source> sources, Scanner scanner)
        implements SampleSource {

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
                .map(estimates -> new CatalogSource(table, estimates, sources, statistics.scannerOf(table)));
    }

    @Override
    public TableName name() {
        return TableName.of(table.name());
    }

    @Override
    public Map<String, String> partitions() {
        return sources.stream().collect(toMap(Source::name, Source::version));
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
