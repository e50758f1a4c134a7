package dev.reckon.stats;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a planner gets statistics. Several threads call it at once. It may be slow or fail: that costs only accuracy.
 * What it calls a fact, though, must be true of the data as they are now, or queries will give wrong answers.
 */
public interface StatisticsProvider {
    /** Knows nothing of any table. */
    StatisticsProvider NONE = request -> Optional.empty();

    /**
     * Statistics for at least the requested columns, as far as they are known; empty if nothing is. Estimates of very
     * many partitions may be {@linkplain TableEstimates.Origin#EXTRAPOLATED extrapolated} from a few. The maps of columns
     * may compute an entry when it is read, but must not block then: no deadline covers that.
     */
    Optional<TableStatistics> statistics(StatisticsRequest request);

    /**
     * Every partition of a table, with facts on at least the given columns where there are any; or none, if the table
     * cannot be read in parts.
     */
    default List<Partition> partitions(TableName table, Set<String> columns) {
        return List.of();
    }

    /** Something more that is kept beside a table's statistics, such as a sample of its rows. */
    default <T> Optional<T> attachment(TableName table, Attachment<T> attachment) {
        return Optional.empty();
    }

    /** False if every call returns at once, so that handing it to another thread would cost more than it saves. */
    default boolean mayBlock() {
        return true;
    }
}
