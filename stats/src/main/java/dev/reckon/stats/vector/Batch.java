package dev.reckon.stats.vector;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;

/** Some rows of some columns. A reader may reuse the arrays of a batch for the next, so copy what is to be kept. */
public record Batch(int size, List<ColumnVector> columns) {
    public Batch {
        columns = List.copyOf(columns);
        for (ColumnVector column : columns) {
            checkArgument(column.size() == size, "a column of %s rows in a batch of %s", column.size(), size);
        }
    }

    /** A batch of at least one column. */
    public static Batch of(ColumnVector... columns) {
        return new Batch(columns[0].size(), List.of(columns));
    }

    public ColumnVector column(int index) {
        return columns.get(index);
    }

    /** A copy of the given rows, in the given order. */
    public Batch select(int[] rows) {
        return new Batch(
                rows.length, columns.stream().map(column -> column.select(rows)).toList());
    }
}
