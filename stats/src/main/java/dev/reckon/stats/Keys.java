package dev.reckon.stats;

import java.util.List;

/**
 * The keys of a table: proven where {@link TableFacts} holds them, and merely claimed in {@link TableEstimates}.
 *
 * @param unique sets of columns on which no two rows agree, rows with a NULL there aside
 */
public record Keys(List<List<String>> unique, List<Foreign> foreign) {
    public static final Keys NONE = new Keys(List.of(), List.of());

    /** Each row with no NULL in these columns has a row in the parent that equals it in those. */
    public record Foreign(List<String> columns, TableName parent, List<String> parentColumns) {}
}
