/** Counts the rows of sub-plans on a back end, for EXPLAIN ANALYZE, history and probes. */
@NullMarked
package dev.reckon.engine.measure;

import org.jspecify.annotations.NullMarked;
