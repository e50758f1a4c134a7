/** Finds out how CSV and Parquet files are written, and so how DuckDB must read them. */
@NullMarked
package dev.reckon.engine.catalog.format;

import org.jspecify.annotations.NullMarked;
