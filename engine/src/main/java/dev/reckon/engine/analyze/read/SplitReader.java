package dev.reckon.engine.analyze.read;

import dev.reckon.engine.analyze.parquet.StringChunk;
import dev.reckon.engine.analyze.parquet.StringCursor;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a split on one thread: Parquet's strings straight from their pages where it can, and all else through DuckDB. */
public final class SplitReader implements Piece, AutoCloseable {
    private static final int MOST_BATCH_ROWS = 1 << 16;
    /** Each column that is read from its pages holds one of them, and a page may be its whole chunk. */
    private static final long MOST_BUFFERED_BYTES = 1 << 25;

    private final Split split;
    private final EmbeddedDuckDb duckDb;
    private final List<StringCursor> cursors = new ArrayList<>();
    private @Nullable FileChannel file;
    private long rowsGiven;

    SplitReader(Split split, EmbeddedDuckDb duckDb) {
        this.split = split;
        this.duckDb = duckDb;
    }

    /** Such a column is read from its pages, with no query. */
    @Override
    public boolean isCheapAlone(int index) {
        Column column = split.table().columns().get(index);
        return Fields.typeOf(column.type()).equals(ValueType.STRING)
                && !split.table().partitionColumns().contains(index)
                && !split.rowGroups().isEmpty()
                && split.rowGroups().stream().allMatch(group -> group.strings().containsKey(column.name()));
    }

    @Override
    public long read(List<Integer> columns, ObjLongConsumer<Batch> sink) {
        rowsGiven = 0;
        try {
            read(columns, withinBudget(columns), sink);
        } catch (IOException unreadablePage) {
            // DuckDB reads the remaining rows, or says what is wrong with them.
            long end = split.firstRow() + split.expectedRows();
            String rest = split.table()
                    .duckDbScan(split.file(), split.firstRow() + rowsGiven, end)
                    .orElseThrow();
            try (BatchCursor batches = query(rest, columns)) {
                for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                    give(batch, sink);
                }
            }
        }
        return rowsGiven;
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read(List<Integer> columns, List<Integer> paged, ObjLongConsumer<Batch> sink) throws IOException {
        startCursors(paged);
        List<Integer> queried =
                columns.stream().filter(column -> !paged.contains(column)).toList();
        int[] cursorOf = columns.stream().mapToInt(paged::indexOf).toArray();
        if (queried.isEmpty() && !split.rowGroups().isEmpty()) {
            while (rowsGiven < split.expectedRows()) {
                Workers.checkInterrupt();
                int rows = (int) Math.min(MOST_BATCH_ROWS, split.expectedRows() - rowsGiven);
                for (StringCursor cursor : cursors.subList(0, paged.size())) {
                    rows = Math.min(rows, cursor.bestBatchSize());
                }
                give(withStrings(new Batch(rows, List.of()), cursorOf), sink);
            }
            return;
        }
        try (BatchCursor batches = query(split.scan(), queried)) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                give(withStrings(batch, cursorOf), sink);
            }
        }
    }

    private Batch withStrings(Batch queried, int[] cursorOf) throws IOException {
        Iterator<ColumnVector> others = queried.columns().iterator();
        List<ColumnVector> vectors = new ArrayList<>(cursorOf.length);
        for (int cursor : cursorOf) {
            vectors.add(cursor < 0 ? others.next() : cursors.get(cursor).next(queried.size()));
        }
        return new Batch(queried.size(), vectors);
    }

    private void give(Batch batch, ObjLongConsumer<Batch> sink) {
        sink.accept(batch, split.firstRow() + rowsGiven);
        rowsGiven += batch.size();
    }

    private BatchCursor query(String scan, List<Integer> columns) {
        return new BatchCursor(
                duckDb, scan, columns.stream().map(split.table().columns()::get).toList());
    }

    /** The smallest first, which are those with dictionaries, and gain the most. */
    private List<Integer> withinBudget(List<Integer> columns) {
        List<Integer> candidates = columns.stream()
                .filter(column -> isCheapAlone(column) && columns.indexOf(column) == columns.lastIndexOf(column))
                .sorted(Comparator.comparingLong(this::largestChunk))
                .toList();
        long bytes = 0;
        for (int count = 0; count < candidates.size(); count++) {
            bytes += largestChunk(candidates.get(count));
            if (count > 0 && bytes > MOST_BUFFERED_BYTES) {
                return candidates.subList(0, count);
            }
        }
        return candidates;
    }

    private void startCursors(List<Integer> columns) throws IOException {
        for (int i = 0; i < columns.size(); i++) {
            if (i == cursors.size()) {
                file = file != null ? file : FileChannel.open(split.file().path());
                cursors.add(new StringCursor(file));
            }
            cursors.get(i).start(chunksOf(columns.get(i)));
        }
    }

    private long largestChunk(int column) {
        return chunksOf(column).stream().mapToLong(StringChunk::bytes).max().orElse(0);
    }

    private List<StringChunk> chunksOf(int column) {
        String name = split.table().columns().get(column).name();
        return split.rowGroups().stream()
                .map(group -> Objects.requireNonNull(group.strings().get(name)))
                .toList();
    }
}
