package dev.reckon.engine.analyze.read;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Reads a bundle in one query, on one thread. Each call of {@link #read} gives the next file, in the same columns. */
public final class BundleReader implements Piece, AutoCloseable {
    private final Bundle bundle;
    private final EmbeddedDuckDb duckDb;
    private List<Integer> chosen = List.of();
    private @Nullable BatchCursor cursor;
    private int file;

    /** Rows that may be of several files, with their files' numbers as the last column. */
    private @Nullable Batch batch;

    private int rowsTaken;

    BundleReader(Bundle bundle, EmbeddedDuckDb duckDb) {
        this.bundle = bundle;
        this.duckDb = duckDb;
    }

    @Override
    public long read(List<Integer> columns, ObjLongConsumer<Batch> sink) {
        if (cursor == null) {
            chosen = columns;
            cursor = query();
            batch = cursor.next();
        }
        checkArgument(columns.equals(chosen), "other columns than those of the first file");
        long rows = 0;
        while (batch != null) {
            int end = endOfFile(batch);
            if (end > rowsTaken) {
                sink.accept(slice(batch, rowsTaken, end), rows);
                rows += end - rowsTaken;
                rowsTaken = end;
            }
            if (end < batch.size()) {
                break;
            }
            batch = cursor.next();
            rowsTaken = 0;
        }
        file++;
        return rows;
    }

    @Override
    public void close() {
        if (cursor != null) {
            cursor.close();
        }
    }

    private BatchCursor query() {
        List<Column> columns = new ArrayList<>();
        chosen.forEach(column -> columns.add(bundle.table().columns().get(column)));
        columns.add(new Column(FileTable.FILE_NUMBER, ColumnType.of(SqlTypeName.BIGINT), false));
        return new BatchCursor(duckDb, bundle.table().duckDbNumberedScan(bundle.files()), columns);
    }

    /** Rows become facts of their file, so none may be taken for another's, or be passed over. */
    private int endOfFile(Batch rows) {
        LongVector numbers = (LongVector) rows.columns().getLast();
        checkState(numbers.nullCount() == 0, "rows of an unknown file");
        int end = rowsTaken;
        while (end < rows.size() && numbers.values()[end] == file) {
            end++;
        }
        checkState(end == rows.size() || numbers.values()[end] > file, "files out of order");
        return end;
    }

    private Batch slice(Batch rows, int start, int end) {
        Batch whole = new Batch(rows.size(), rows.columns().subList(0, chosen.size()));
        return end - start == rows.size()
                ? whole
                : whole.select(IntStream.range(start, end).toArray());
    }
}
