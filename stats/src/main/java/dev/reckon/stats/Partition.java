package dev.reckon.stats;

/**
 * A part of a table that can be read, or skipped, on its own: for a table of files, one file.
 *
 * @param id tells it from the table's other partitions; for a file, its path
 * @param facts a partition column appears here as a column of one value, or of NULL alone. That much stays known
 *     when a file has changed since it was analyzed.
 */
public record Partition(String id, TableFacts facts) {}
