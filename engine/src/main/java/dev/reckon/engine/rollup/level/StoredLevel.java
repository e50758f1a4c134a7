package dev.reckon.engine.rollup.level;

import dev.reckon.engine.catalog.FileTable;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.util.Map;
import java.util.Optional;

/**
 * A level as it is stored, judged against one snapshot of its source.
 *
 * @param level its definition
 * @param time the rollup's time column
 * @param table its rows with the hidden columns, stale rows included; two are equal while the files are the same
 * @param rows how many there are
 * @param valid the times, in whole buckets, at which the rows are what a build from the snapshot would give. It reaches
 *     past the source's first and last rows. It is empty if the source's columns have changed.
 * @param fed for each of the snapshot's files, by name and in order, some times that include those of all its rows
 */
public record StoredLevel(
        Level level, Optional<TimeAxis> time, FileTable table, long rows, ValueSet valid, Map<String, ValueSet> fed) {}
