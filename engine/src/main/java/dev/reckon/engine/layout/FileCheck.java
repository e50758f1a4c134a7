package dev.reckon.engine.layout;

import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.calcite.value.Batches;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollations;

/**
 * What every row of one file showed about a layout. Nothing is taken from the file's name or metadata.
 *
 * @param bucket that of all its rows, or {@link #EMPTY} or {@link #MIXED}
 * @param sorted whether its rows are in the layout's order
 * @param nullKeys whether a column of that order has a NULL
 */
record FileCheck(int bucket, boolean sorted, boolean nullKeys) {
    static final int EMPTY = -1;
    static final int MIXED = -2;

    static FileCheck of(FileTable table, DataFile file, Layout layout, EmbeddedDuckDb duckDb) {
        List<Integer> keys = Stream.concat(
                        layout.bucketedBy().stream(), RelCollations.ordinals(layout.sortedBy()).stream())
                .distinct()
                .toList();
        List<Column> columns = keys.stream().map(table.columns()::get).toList();
        ToIntFunction<Object[]> bucketOf = layout.bucketOf(keys);
        Comparator<Object[]> order = Order.ofRows(layout.sortedBy().stream()
                .map(key -> key.withFieldIndex(keys.indexOf(key.getFieldIndex())))
                .toList());
        int bucket = EMPTY;
        boolean sorted = true;
        int[] sortKeys = RelCollations.ordinals(layout.sortedBy()).stream()
                .mapToInt(keys::indexOf)
                .toArray();
        boolean nullKeys = false;
        Object[] previous = null;
        try (BatchCursor batches = new BatchCursor(duckDb, table.duckDbScan(List.of(file)), columns)) {
            for (Batch batch = batches.next(); batch != null && bucket != MIXED; batch = batches.next()) {
                for (Object[] row : Batches.rows(batch)) {
                    int own = bucketOf.applyAsInt(row);
                    bucket = (bucket == EMPTY || bucket == own) ? own : MIXED;
                    sorted = sorted && (previous == null || order.compare(previous, row) <= 0);
                    for (int key : sortKeys) {
                        nullKeys |= row[key] == null;
                    }
                    previous = row;
                }
            }
        }
        return new FileCheck(bucket, sorted, nullKeys);
    }
}
