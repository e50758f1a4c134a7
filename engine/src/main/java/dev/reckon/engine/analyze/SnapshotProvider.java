package dev.reckon.engine.analyze;

import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Answers for the tables of one statement, by their bare names, as they were when it began. */
record SnapshotProvider(Map<String, KnownTable> tables) implements StatisticsProvider {
    @Override
    public Optional<TableStatistics> statistics(StatisticsRequest request) {
        KnownTable table = tables.get(request.table().bare());
        if (table == null) {
            return Optional.empty();
        }
        Keys keys = table.verifiedKeys().holding(request.table(), this::hasVersion);
        return table.statistics(request.partitions())
                .map(known -> keys.equals(Keys.NONE)
                        ? known
                        : new TableStatistics(
                                new TableFacts(
                                        known.facts().rows(), known.facts().columns(), keys),
                                known.estimates()));
    }

    @Override
    public List<Partition> partitions(TableName name, Set<String> columns) {
        KnownTable table = tables.get(name.bare());
        return table == null ? List.of() : table.partitions();
    }

    @Override
    public boolean mayBlock() {
        return false;
    }

    private boolean hasVersion(TableName name, String version) {
        KnownTable table = tables.get(name.bare());
        return table != null && table.version().equals(version);
    }
}
