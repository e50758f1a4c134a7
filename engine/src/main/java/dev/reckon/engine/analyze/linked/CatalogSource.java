package dev.reckon.engine.analyze.linked;

import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.StreamedTable;
import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.linked.gather.SampleSource;
import dev.reckon.stats.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A catalog's table as a source of samples. Each file is a partition, and a database's table is one. */
record CatalogSource(CatalogTable table, TableEstimates estimates, Map<String, String> partitions, TableReader reader)
        implements SampleSource {

    /** The table without some columns, if its rows have been analyzed as they are now. */
    static Optional<CatalogSource> of(CatalogTable table, List<String> leftOut, CatalogStatistics statistics) {
        Map<String, String> partitions = new HashMap<>();
        if (table instanceof FileTable files) {
            files.files().forEach(file -> partitions.put(file.name(), Versions.of(files, file)));
        } else if (table instanceof StreamedTable) {
            partitions.put(table.name(), statistics.versionOf(table));
        }
        return statistics
                .provider(List.of(table))
                .statistics(StatisticsRequest.wholeTable(TableName.of(table.name()), Set.copyOf(table.columnNames())))
                .map(TableStatistics::estimates)
                .filter(all -> all.origin() == TableEstimates.Origin.ANALYZED && !partitions.isEmpty())
                .map(all -> new TableEstimates(
                        all.rows(),
                        all.bytes(),
                        Maps.filterKeys(all.columns(), column -> !leftOut.contains(column)),
                        all.declaredKeys(),
                        all.origin()))
                .map(estimates -> new CatalogSource(table, estimates, partitions, statistics.reader()));
    }

    @Override
    public TableName name() {
        return TableName.of(table.name());
    }

    @Override
    public <C extends RowCollector<C>> C read(List<String> chosen, List<String> columns, Supplier<C> collectors) {
        List<Integer> fields =
                columns.stream().map(table.columnNames()::indexOf).toList();
        if (table instanceof FileTable files) {
            Set<String> names = Set.copyOf(chosen);
            List<DataFile> toRead = files.files().stream()
                    .filter(file -> names.contains(file.name()))
                    .toList();
            return reader.read(files, toRead, fields, () -> new Feed<>(collectors.get())).stream()
                    .map(Feed::collector)
                    .reduce(RowCollector::merge)
                    .orElseGet(collectors);
        }
        C collector = collectors.get();
        long[] rowsRead = {0};
        ((StreamedTable) table).read(fields, batch -> {
            collector.add(batch, table.name(), rowsRead[0]);
            rowsRead[0] += batch.size();
        });
        return collector;
    }

    private record Feed<C extends RowCollector<C>>(C collector) implements TableReader.Sink {
        @Override
        public void accept(DataFile file, long firstRow, Batch batch) {
            collector.add(batch, file.name(), firstRow);
        }
    }
}
