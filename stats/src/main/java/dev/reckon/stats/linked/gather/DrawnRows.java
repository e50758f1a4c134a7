package dev.reckon.stats.linked.gather;

import dev.reckon.stats.vector.Batch;

/**
 * The rows whose ranks lie below a threshold.
 *
 * @param tableRows those that they were drawn from
 * @param threshold infinite if no row was left out
 */
@SuppressWarnings("ArrayRecordComponent") // open for tight loops
record DrawnRows(long tableRows, Batch rows, float[] ranks, float threshold) {}
