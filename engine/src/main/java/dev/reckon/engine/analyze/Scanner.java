package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.summary.Summary;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Runs collectors over a table's rows and merges what they find: on this machine's threads, or on a cluster. What to
 * read, what to merge with what, and what to store is decided elsewhere, and is the same for both. Safe for many threads.
 */
public interface Scanner {
    /** Whether it takes on this table. */
    boolean reads(CatalogTable table);

    /** Starts to summarize some sources, and returns without waiting. */
    Summaries summarize(CatalogTable table, List<Source> sources, Workers workers);

    /** The {@link Summary#unionAsStored union} of each group, by default on this machine. */
    default List<Summary> unite(List<List<Summary>> groups) {
        return groups.parallelStream().map(Summary::unionAsStored).toList();
    }

    /** Gives some columns of each row of some sources, once, to a collector of a pass, and merges the collectors. */
    <C extends RowCollector> C collect(CatalogTable table, List<Source> sources, List<Integer> columns, Pass<C> pass);

    /** Summaries on their way, in the order of their sources. */
    interface Summaries {
        /** Waits for that of the next source, and tells of its bytes as they are read. */
        Summarized next(LongConsumer bytesRead);

        /** Drops the reading that has not begun. */
        default void cancel() {}
    }

    /**
     * What was found in one source.
     *
     * @param unchanged whether, after reading, it still was what its version stands for
     */
    record Summarized(Summary summary, boolean unchanged) {}
}
