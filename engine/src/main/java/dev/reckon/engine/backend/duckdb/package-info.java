/** Runs plans on embedded DuckDB, which reads the catalog's files in place. */
@NullMarked
package dev.reckon.engine.backend.duckdb;

import org.jspecify.annotations.NullMarked;
