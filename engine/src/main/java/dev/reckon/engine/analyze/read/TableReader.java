package dev.reckon.engine.analyze.read;

import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/**
 * Reads files as batches. A Parquet file is split at its row groups, and each split is decoded on the
 * thread that consumes it, which is the cheapest way. A large CSV file, which cannot be split, is parsed by DuckDB's
 * own threads. Safe for many threads.
 */
public final class TableReader implements AutoCloseable {

    private static final long SMALL_CSV_BYTES = 1 << 25;
    private static final long MOST_KEPT_BYTES = 1 << 27;

    private final EmbeddedDuckDb parallel;
    private final EmbeddedDuckDb serial = new EmbeddedDuckDb(1);
    private final KeptRows kept =
            new KeptRows(Math.min(MOST_KEPT_BYTES, Runtime.getRuntime().maxMemory() / 16));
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

    /** Where those who read a file keep its rows for the next. */
    public KeptRows kept() {
        return kept;
    }

    /** Reads some columns of some files on all threads, into one sink a thread, and returns the sinks. */
    public <S extends Sink> List<S> read(
            FileTable table, List<DataFile> files, List<Integer> columns, Supplier<S> newSink) {
        Map<Thread, S> sinks = new ConcurrentHashMap<>();
        Supplier<S> threadsSink = () -> sinks.computeIfAbsent(Thread.currentThread(), _ -> newSink.get());
        try (Workers workers = workers()) {
            List<Future<?>> reads = new ArrayList<>();
            for (Bundle bundle : Bundle.of(table, files)) {
                if (bundle.isOneFile()) {
                    for (Split split : Split.of(table, bundle.files().getFirst())) {
                        reads.add(workers.submit(Executors.callable(() -> read(split, columns, threadsSink.get()))));
                    }
                } else {
                    reads.add(workers.submit(Executors.callable(() -> read(bundle, columns, threadsSink.get()))));
                }
            }
            reads.forEach(Workers::await);
        }
        return List.copyOf(sinks.values());
    }

    /** A reader of one split, for this thread. */
    public SplitReader open(Split split) {
        return new SplitReader(split, databaseFor(split));
    }

    /** A reader of one bundle, for this thread. */
    public BundleReader open(Bundle bundle) {
        return new BundleReader(bundle, serial);
    }

    @Override
    public void close() {
        serial.close();
    }

    private void read(Split split, List<Integer> columns, Sink sink) {
        try (SplitReader rows = open(split)) {
            rows.read(columns, (batch, firstRow) -> sink.accept(split.file(), firstRow, batch));
        }
    }

    private void read(Bundle bundle, List<Integer> columns, Sink sink) {
        try (BundleReader rows = open(bundle)) {
            for (DataFile file : bundle.files()) {
                rows.read(columns, (batch, firstRow) -> sink.accept(file, firstRow, batch));
            }
        }
    }

    private EmbeddedDuckDb databaseFor(Split split) {
        boolean largeCsv = split.table().format() == FileTable.Format.CSV && split.bytes() > SMALL_CSV_BYTES;
        return largeCsv && threads > 1 ? parallel : serial;
    }
}
