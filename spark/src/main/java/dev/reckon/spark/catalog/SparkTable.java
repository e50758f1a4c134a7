package dev.reckon.spark.catalog;

import dev.reckon.engine.analyze.RemoteTable;
import org.apache.calcite.rel.core.TableScan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A table that Spark reads. */
public interface SparkTable extends RemoteTable {
    /**
     * The rows that a scan must read, for a query in the given session. They have exactly the table's columns, typed as
     * {@link SparkTypes#of} says, and that session's time zone has no say in them.
     */
    Dataset<Row> rows(SparkSession runIn, TableScan scan);
}
