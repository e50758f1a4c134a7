package dev.reckon.engine.analyze.linked;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.error.ReckonException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How to sample. What is not given stays as it was when the tables were last sampled.
 *
 * @param rows the most rows in a table's sample; 0 for no samples
 * @param leftOut the columns that no sample may hold, each as {@code table.column}, or as {@code column} for every table
 *     that has it, in any letter case
 */
public record SampleOptions(OptionalInt rows, Optional<List<String>> leftOut) {
    /** The size of a sample where none was ever chosen. */
    public static final int DEFAULT_ROWS = 2048;

    /** Samples are held in memory, and every estimate reads them. */
    public static final int MOST_ROWS = 1 << 20;

    /** Changes nothing. */
    public static final SampleOptions AS_BEFORE = new SampleOptions(OptionalInt.empty(), Optional.empty());

    public SampleOptions {
        if (rows.orElse(0) < 0 || rows.orElse(0) > MOST_ROWS) {
            throw new ReckonException("a sample has from 0 to " + MOST_ROWS + " rows, not " + rows.orElse(0));
        }
    }

    /** Samples of so many rows a table. */
    public static SampleOptions ofRows(int rows) {
        return new SampleOptions(OptionalInt.of(rows), Optional.empty());
    }

    /** The table's columns to leave out, if that is given. */
    Optional<List<String>> leftOutOf(CatalogTable table) {
        return leftOut.map(names -> columnsNamed(names, table));
    }

    /** Whether a table's sample was drawn as these options ask. */
    boolean areMetBy(SampleFile.Header header, CatalogTable table) {
        return rows.orElse(header.sampleRows()) == header.sampleRows()
                && leftOutOf(table).orElse(header.leftOut()).equals(header.leftOut());
    }

    static List<String> columnsNamed(List<String> names, CatalogTable table) {
        return table.columnNames().stream()
                .filter(column -> names.stream()
                        .anyMatch(name ->
                                name.equalsIgnoreCase(column) || name.equalsIgnoreCase(table.name() + "." + column)))
                .toList();
    }
}
