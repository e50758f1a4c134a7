package dev.reckon.optimizer.sketch;

/** What a table unwraps to if some of its columns are sketches that only the in-process engine can read. */
public interface MappedSketches {
    /** Whether a column is one of those. */
    boolean isMapped(int column);
}
