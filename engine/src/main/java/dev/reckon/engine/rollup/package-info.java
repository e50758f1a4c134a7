/** Rollups: a table's rows merged into time buckets, kept beside its statistics. */
@NullMarked
package dev.reckon.engine.rollup;

import org.jspecify.annotations.NullMarked;
