package dev.reckon.stats.linked.gather;

import dev.reckon.stats.vector.Batch;

/**
 * One thread's share of a pass over a table. The merged result is the same however the rows were dealt out, and its
 * memory does not grow with them.
 *
 * @param <C> the class itself
 */
public interface RowCollector<C extends RowCollector<C>> {
    /**
     * Takes consecutive rows of one partition.
     *
     * @param firstRow the number of the first within the partition: rows are chosen by partition and number
     */
    void add(Batch batch, String partition, long firstRow);

    /** Takes in another collector's rows, and returns this one. */
    C merge(C other);
}
