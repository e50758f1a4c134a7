package dev.reckon.stats;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Asks for the statistics of some columns over some partitions.
 *
 * @param partitions the {@link Partition#id ids} of the partitions to cover, or empty for the whole table
 */
public record StatisticsRequest(TableName table, Set<String> columns, Optional<List<String>> partitions) {
    public static StatisticsRequest wholeTable(TableName table, Set<String> columns) {
        return new StatisticsRequest(table, columns, Optional.empty());
    }
}
