/** Generates the TPC-H tables as a folder of Parquet files. */
@NullMarked
package dev.reckon.engine.catalog.tpch;

import org.jspecify.annotations.NullMarked;
