package dev.reckon.optimizer.physical;

import org.apache.calcite.rel.core.TableScan;

/**
 * What a table offers through {@code RelOptTable.unwrap} to declare its buckets, its order and its lookup keys. Plans
 * rely on these for their answers, so they must be facts.
 *
 * <p>A table with partitions has a sorted run of each partition in each bucket. If it reads the runs in the order of
 * the partition columns, it declares those columns first in its order, and as constants where the scan reads one
 * partition.
 */
@FunctionalInterface
public interface TableLayout {
    /** How a scan of this table delivers its rows, over the positions of the scan's fields. */
    PhysicalProperties propertiesOf(TableScan scan);
}
