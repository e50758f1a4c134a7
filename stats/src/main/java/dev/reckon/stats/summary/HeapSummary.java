package dev.reckon.stats.summary;

import java.util.List;

/** A summary that was just collected or merged. */
record HeapSummary(List<Field> fields, long rows, List<ColumnSummary> columns) implements Summary {
    @Override
    public ColumnSummary column(int index) {
        return columns.get(index);
    }
}
