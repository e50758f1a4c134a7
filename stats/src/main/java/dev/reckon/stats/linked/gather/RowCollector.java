package dev.reckon.stats.linked.gather;

import dev.reckon.stats.vector.Batch;
import java.util.List;

/**
 * One thread's share of a pass over a table. The merged result is the same however the rows were dealt out, and its
 * memory does not grow with them.
 */
public interface RowCollector {
    /**
     * Takes consecutive rows of one partition.
     *
     * @param firstRow the number of the first within the partition: rows are chosen by partition and number
     */
    void add(Batch batch, String partition, long firstRow);

    /**
     * Takes a whole partition by the shortlists of its stretches, if no other row could matter, and says whether it did.
     */
    default boolean tryAdd(List<Shortlist> stretches, String partition) {
        return false;
    }

    /** What was collected, for another collector of the same {@link Pass} to merge, in this process or another. */
    byte[] encode();

    /** Takes in what another collector of the same pass has {@linkplain #encode encoded}. */
    void merge(byte[] encoded);
}
