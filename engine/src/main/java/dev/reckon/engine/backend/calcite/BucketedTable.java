package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.catalog.DataFile;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.core.TableScan;

/** A table that may have told the optimizer of a layout, and then says how to read it so that the layout holds. */
public interface BucketedTable {
    /** The files that a scan reads, bucket by bucket, each in the order to read them; empty if there is no layout. */
    Optional<List<List<DataFile>>> bucketsOf(TableScan scan);
}
