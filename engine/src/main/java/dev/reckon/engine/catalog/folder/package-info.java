/** A catalog that is a folder of CSV and Parquet files. */
@NullMarked
package dev.reckon.engine.catalog.folder;

import org.jspecify.annotations.NullMarked;
