package dev.reckon.engine.analyze.read;

import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;

/**
 * Consecutive rows of one file, for one thread to read. How a file is split depends on the file alone.
 *
 * @param firstRow the position of its first row in the file
 * @param expectedRows its number of rows, or 0 if that is unknown
 * @param bytes roughly its share of the file's size
 * @param scan a DuckDB query that gives its rows
 */
public record Split(FileTable table, DataFile file, long firstRow, long expectedRows, long bytes, String scan) {}
