package dev.reckon.engine.analyze.read;

import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;

/**
 * The rows that were just summarized, as far as they fit a budget. Sampling passes over a table up to four times, and
 * opening a small file, or parsing CSV, costs far more than keeping its rows. Safe for many threads.
 */
public final class KeptRows {
    /** About what a vector takes besides its values, which is most of it where a file has few rows. */
    private static final int VECTOR_BYTES = 128;

    private record Kept(List<Integer> columns, List<Batch> batches) {}

    private final long budget;
    private final AtomicLong bytesTaken = new AtomicLong();
    private final Map<String, Kept> byVersion = new ConcurrentHashMap<>();

    KeptRows(long budget) {
        this.budget = budget;
    }

    /** The same piece, but what is read of it is kept. It is a whole file, read once, with its columns in order. */
    public Piece keeping(String version, long fileBytes, Piece file) {
        if (fileBytes > budget - bytesTaken.get()) {
            return file;
        }
        return (columns, sink) -> {
            List<Batch> batches = new ArrayList<>();
            long rows = file.read(columns, (batch, firstRow) -> {
                sink.accept(batch, firstRow);
                if (bytesTaken.addAndGet(bytesOf(batch)) <= budget) {
                    batches.add(BatchCursor.copy(batch));
                }
            });
            if (batches.stream().mapToLong(Batch::size).sum() == rows) {
                byVersion.put(version, new Kept(columns, batches));
            }
            return rows;
        };
    }

    /**
     * Gives some columns of a file's rows as a {@link Piece} does, and says whether they were kept.
     *
     * @param constant for a column that was not read, as all rows have one value in it, a vector of that value
     */
    public boolean replay(
            String version, List<Integer> columns, IntFunction<ColumnVector> constant, ObjLongConsumer<Batch> sink) {
        Kept kept = byVersion.get(version);
        if (kept == null) {
            return false;
        }
        long firstRow = 0;
        for (Batch batch : kept.batches) {
            List<ColumnVector> vectors = new ArrayList<>(columns.size());
            for (int column : columns) {
                int place = Collections.binarySearch(kept.columns, column);
                vectors.add(
                        place >= 0
                                ? batch.column(place)
                                : constant.apply(column).select(new int[batch.size()]));
            }
            sink.accept(new Batch(batch.size(), vectors), firstRow);
            firstRow += batch.size();
        }
        return true;
    }

    /** Frees the memory. */
    public void clear() {
        byVersion.clear();
        bytesTaken.set(0);
    }

    private static long bytesOf(Batch batch) {
        long bytes = (VECTOR_BYTES + (long) Long.BYTES * batch.size())
                * batch.columns().size();
        for (ColumnVector vector : batch.columns()) {
            bytes += vector instanceof BytesVector strings ? strings.offsets()[batch.size()] : 0;
        }
        return bytes;
    }
}
