package dev.reckon.optimizer.fetch;

import dev.reckon.stats.Attachment;
import dev.reckon.stats.TableStatistics;
import java.util.Optional;
import org.apache.calcite.rel.core.TableScan;

/** The statistics that were fetched for one query. Asking is cheap and never fails. Used by one thread. */
public interface QueryStatistics {
    /** What the tables' own {@link org.apache.calcite.schema.Statistic}s say, for when there is no provider. */
    QueryStatistics CALCITE = CalciteStatistics::of;

    /** Of the rows that a scan reads: for a {@link dev.reckon.optimizer.rel.PartitionScan}, of its partitions. */
    TableStatistics of(TableScan scan);

    /** What the provider keeps beside the statistics of a scan's whole table, if it was fetched with them. */
    default <T> Optional<T> attachment(TableScan scan, Attachment<T> attachment) {
        return Optional.empty();
    }
}
