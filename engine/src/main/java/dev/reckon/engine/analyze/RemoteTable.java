package dev.reckon.engine.analyze;

import dev.reckon.engine.catalog.CatalogTable;
import java.util.List;

/** A table whose rows only a cluster's {@link Scanner} can read. */
public interface RemoteTable extends CatalogTable {
    /** Its files in the order of their names, or {@link Source#whole all its rows} if it has none to show. */
    List<Source> sources();

    /** The {@linkplain Versions#ofSources version of its sources}, worked out once. */
    String version();

    /** The positions in {@link #columns} of those that {@code key=value} folders give, outermost folder first. */
    List<Integer> partitionColumns();
}
