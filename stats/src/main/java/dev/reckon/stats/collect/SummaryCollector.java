package dev.reckon.stats.collect;

import static com.google.common.base.Preconditions.checkArgument;

import dev.reckon.stats.summary.ColumnSummary;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes consecutive rows, on one thread and in memory that does not grow with them. The result depends on the
 * rows and their order alone, not on how they are cut into batches.
 */
public final class SummaryCollector {
    private final List<Field> fields;
    private final List<ColumnCollector> columns;
    private long[] hashes = {};
    private long rows;

    public SummaryCollector(List<Field> fields) {
        this(fields, Share.WHOLE);
    }

    public SummaryCollector(List<Field> fields, Share share) {
        this.fields = List.copyOf(fields);
        this.columns = fields.stream()
                .map(field -> new ColumnCollector(field.type(), share))
                .toList();
    }

    /** The summary of one batch. */
    public static Summary summarize(List<Field> fields, Batch batch) {
        SummaryCollector collector = new SummaryCollector(fields);
        collector.add(batch);
        return collector.finish();
    }

    /** The summary of a column that holds one value, or NULL, in every row. */
    public static ColumnSummary constant(ValueType type, @Nullable Value value, long rows) {
        VectorBuilder row = new VectorBuilder(type);
        row.add(value);
        return summarize(List.of(new Field("", type)), Batch.of(row.build()))
                .column(0)
                .repeated(rows);
    }

    /** Takes the next rows, and keeps no reference to them. */
    public void add(Batch batch) {
        checkArgument(batch.columns().size() == fields.size(), "a batch of other columns than %s", fields);
        if (hashes.length < batch.size()) {
            hashes = new long[batch.size()];
        }
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            checkArgument(batch.column(i).type().equals(field.type()), "a vector of another type than %s", field);
            columns.get(i).add(batch.column(i), hashes);
        }
        rows += batch.size();
    }

    public Summary finish() {
        return Summary.of(fields, rows, index -> columns.get(index).finish());
    }
}
