package dev.reckon.stats.collect;

import dev.reckon.stats.vector.Batch;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** Consecutive rows of one file, for one thread to read. */
public interface Piece {
    /**
     * Reads some columns, in order, and returns the number of rows.
     *
     * @param sink takes each batch, and the position in the file of its first row
     */
    long read(List<Integer> columns, ObjLongConsumer<Batch> sink);

    /** Whether it costs no more to read a column alone than with the others. */
    default boolean isCheapAlone(int column) {
        return false;
    }
}
