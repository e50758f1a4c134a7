package dev.reckon.engine.analyze.read;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/**
 * Reads files through DuckDB, as batches. A Parquet file is split at its row groups, and each split is decoded on the
 * thread that consumes it, which is the cheapest way. A large CSV file, which cannot be split, is parsed by DuckDB's
 * own threads. Safe for many threads.
 */
public final class TableReader implements AutoCloseable {
    private static final long SMALL_PARQUET_BYTES = 1 << 20;
    private static final long SMALL_CSV_BYTES = 1 << 25;
    private static final long VALUES_PER_SPLIT = 3_000_000;
    /** Each split reads the file's whole footer. */
    private static final int MOST_SPLITS = 256;

    private final EmbeddedDuckDb parallel;
    private final EmbeddedDuckDb serial = new EmbeddedDuckDb(1);
    private final int threads;

    /** Takes batches on one thread, in no set order. */
    @FunctionalInterface
    public interface Sink {
        /** Takes the rows of a file from the given position on. The batch's arrays are reused afterwards. */
        void accept(DataFile file, long firstRow, Batch batch);
    }

    /** A reader that works on so many threads. The database stays the caller's. */
    public TableReader(EmbeddedDuckDb duckDb, int threads) {
        this.parallel = duckDb;
        this.threads = threads;
    }

    /** A new pool of this reader's number of threads. */
    public Workers workers() {
        return new Workers(threads);
    }

    /** Reads some columns of some files on all threads, into one sink a thread, and returns the sinks. */
    public <S extends Sink> List<S> read(
            FileTable table, List<DataFile> files, List<Integer> columns, Supplier<S> newSink) {
        Map<Thread, S> sinks = new ConcurrentHashMap<>();
        try (Workers workers = workers()) {
            List<Future<Long>> reads = new ArrayList<>();
            for (DataFile file : files) {
                for (Split split : splits(table, file)) {
                    reads.add(workers.submit(() -> {
                        S sink = sinks.computeIfAbsent(Thread.currentThread(), _ -> newSink.get());
                        return read(split, columns, (batch, firstRow) -> sink.accept(file, firstRow, batch));
                    }));
                }
            }
            reads.forEach(Workers::await);
        }
        return List.copyOf(sinks.values());
    }

    /** One or more splits that cover a file, in order. */
    public List<Split> splits(FileTable table, DataFile file) {
        long bytes = file.fingerprint().size();
        boolean divisible =
                bytes > SMALL_PARQUET_BYTES && table.duckDbScan(file, 0, 0).isPresent();
        List<Long> ends =
                divisible ? splitEnds(rowGroupSizes(file), table.columns().size()) : List.of(0L);
        if (ends.size() == 1) {
            return List.of(new Split(table, file, 0, ends.getFirst(), bytes, table.duckDbScan(List.of(file))));
        }
        List<Split> splits = new ArrayList<>();
        long first = 0;
        for (long end : ends) {
            String scan = table.duckDbScan(file, first, end).orElseThrow();
            splits.add(new Split(table, file, first, end - first, bytes / ends.size(), scan));
            first = end;
        }
        return splits;
    }

    /**
     * Reads some columns of a split on this thread, in order, and returns the number of rows.
     *
     * @param sink takes each batch, and the position in the file of its first row
     */
    public long read(Split split, List<Integer> columns, ObjLongConsumer<Batch> sink) {
        List<Column> read = columns.stream().map(split.table().columns()::get).toList();
        try (BatchCursor batches = new BatchCursor(databaseFor(split), split.scan(), read)) {
            long rows = 0;
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                sink.accept(batch, split.firstRow() + rows);
                rows += batch.size();
            }
            return rows;
        }
    }

    @Override
    public void close() {
        serial.close();
    }

    private EmbeddedDuckDb databaseFor(Split split) {
        boolean largeCsv = split.table().format() == FileTable.Format.CSV && split.bytes() > SMALL_CSV_BYTES;
        return largeCsv && threads > 1 ? parallel : serial;
    }

    private List<Long> rowGroupSizes(DataFile file) {
        return serial.query(
                "SELECT row_group_num_rows FROM parquet_metadata(" + DuckDbText.fileToRead(file.path())
                        + ") WHERE column_id = 0 ORDER BY row_group_id",
                row -> row.getLong(1));
    }

    /** Where each split ends, the last at the number of rows. */
    private static List<Long> splitEnds(List<Long> rowGroupSizes, int columns) {
        long rows = rowGroupSizes.stream().mapToLong(Long::longValue).sum();
        long leastRows = Math.max(VALUES_PER_SPLIT / columns, rows / MOST_SPLITS);
        List<Long> ends = new ArrayList<>();
        long start = 0;
        long position = 0;
        for (long size : rowGroupSizes) {
            position += size;
            if (position - start >= leastRows && rows - position >= leastRows / 2) {
                ends.add(position);
                start = position;
            }
        }
        ends.add(rows);
        return ends;
    }
}
