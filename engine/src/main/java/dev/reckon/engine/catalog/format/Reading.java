package dev.reckon.engine.catalog.format;

import java.util.Map;

/**
 * How DuckDB reads some files that are written alike.
 *
 * @param function the table function
 * @param options its arguments after the list of files, each after a comma
 * @param values an expression of the column's type for each of the table's columns that these files have, by name
 * @param filter a WHERE clause that leaves out what is not a row, or nothing
 */
public record Reading(String function, String options, Map<String, String> values, String filter) {}
