package dev.reckon.engine.backend;

import dev.reckon.engine.catalog.DataFile;
import dev.reckon.optimizer.sketch.MappedSketches;
import dev.reckon.stats.sketch.SketchColumn;

/**
 * A table of files that keeps some VARBINARY columns beside them, as mapped sketches. Only the in-process engine reads
 * those, and it hands them to the sketch functions as views. They are good for nothing else but to be returned.
 */
public interface MappedColumns extends MappedSketches {

    /** A mapped column of one file, with a row for each of the file's, in its order. */
    SketchColumn open(DataFile file, int column);

    /** A {@code duckDbScan} of one file in which each mapped column is a BIGINT: the row's number, from 0. */
    String duckDbScanOfRowNumbers(DataFile file);
}
