package dev.reckon.stats.linked.gather;

import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import java.util.List;
import java.util.Map;

/** A table to be sampled: files, a database's table, or a cluster's data set. */
public interface SampleSource {
    TableName name();

    /** The column statistics of the table as it is now. A column that is not among them is left out of the sample. */
    TableEstimates estimates();

    /** The name of each partition, with a version that changes whenever its rows do. */
    Map<String, String> partitions();

    /**
     * Feeds each row of some partitions to one of any number of a pass's collectors, in any order.
     *
     * @param columns those of each batch, in order; at least one
     * @return the collectors, merged
     */
    <C extends RowCollector> C read(List<String> partitions, List<String> columns, Pass<C> pass);
}
