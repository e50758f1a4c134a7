package dev.reckon.engine.catalog;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code statistics.json} says of one table.
 *
 * @param rows the number of rows
 * @param columns figures for some columns, by the name that the catalog spells
 */
public record DeclaredFigures(double rows, Map<String, ColumnFigures> columns) {
    /**
     * What is said of one column. Bounds are of the classes that {@link DataFile#partitionValues} names.
     *
     * @param distinct the number of distinct values other than NULL
     * @param nulls the number of NULLs
     * @param min the least value
     * @param max the greatest value
     */
    public record ColumnFigures(
            @Nullable Double distinct,
            @Nullable Double nulls,
            @Nullable Object min,
            @Nullable Object max) {}
}
