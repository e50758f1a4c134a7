/** Reads the string columns of Parquet files straight from their pages, which keeps their dictionaries. */
@NullMarked
package dev.reckon.engine.analyze.parquet;

import org.jspecify.annotations.NullMarked;
