package dev.reckon.engine.analyze.read;

import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.linked.gather.Shortlist;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows that were just summarized, for the samples to come, as far as they fit a budget. Sampling passes over a table up
 * to four times, and opening a small file, or parsing CSV, costs far more than keeping its rows. Of a large Parquet file
 * only a shortlist is kept, which is all that a table with no links needs. Safe for many threads.
 */
public final class KeptRows {
    /** About what a vector takes besides its values, which is most of it where a file has few rows. */
    private static final int VECTOR_BYTES = 128;

    /** Of a table. It is ample for a sample of the usual size. */
    private static final double SHORTLISTED_ROWS = 5_000;

    private static final double MOST_SHORTLISTED_SHARE = 0.1;

    private record Shortlists(long fileRows, Queue<Shortlisting> splits) {}

    private record Kept(List<Integer> columns, List<Batch> batches) {}

    private final long budget;
    private final AtomicLong bytesTaken = new AtomicLong();
    private final Map<String, Kept> byVersion = new ConcurrentHashMap<>();
    private final Map<String, Shortlists> shortlists = new ConcurrentHashMap<>();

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
                if (batch.columns().stream().allMatch(this::take)) {
                    batches.add(BatchCursor.copy(batch));
                }
            });
            if (batches.stream().mapToLong(Batch::size).sum() == rows) {
                byVersion.put(version, new Kept(columns, batches));
            }
            return rows;
        };
    }

    /** The same piece, but a shortlist is kept of it. It is a split of a file of this version and so many rows. */
    public Piece shortlisting(String version, long fileRows, double tableRows, Split split, Piece piece) {
        double share = SHORTLISTED_ROWS / tableRows;
        if (share > MOST_SHORTLISTED_SHARE || bytesTaken.get() > budget) {
            return piece;
        }
        Shortlisting listing = new Shortlisting(split, share);
        shortlists
                .computeIfAbsent(version, _ -> new Shortlists(fileRows, new ConcurrentLinkedQueue<>()))
                .splits
                .add(listing);
        return listing.filledFrom(piece, this::take);
    }

    /**
     * Gives some columns of a file to a collector, and says whether enough was kept for that.
     *
     * @param constants for each column that a folder's name gives, a vector of its one value
     */
    public boolean replay(
            String file,
            String version,
            List<Integer> columns,
            Map<Integer, ColumnVector> constants,
            RowCollector collector) {
        Kept kept = byVersion.get(version);
        if (kept == null) {
            List<Shortlist> listed = shortlistsOf(version, columns, constants);
            return !listed.isEmpty() && collector.tryAdd(listed, file);
        }
        long firstRow = 0;
        for (Batch batch : kept.batches) {
            IntFunction<@Nullable ColumnVector> read = column -> {
                int place = Collections.binarySearch(kept.columns, column);
                return place < 0 ? null : batch.column(place);
            };
            collector.add(project(batch.size(), columns, read, constants).orElseThrow(), file, firstRow);
            firstRow += batch.size();
        }
        return true;
    }

    /** Frees the memory. */
    public void clear() {
        byVersion.clear();
        shortlists.clear();
        bytesTaken.set(0);
    }

    /** Each of the columns from what was read or else from the constants, unless one is in neither. */
    static Optional<Batch> project(
            int rows,
            List<Integer> columns,
            IntFunction<@Nullable ColumnVector> read,
            Map<Integer, ColumnVector> constants) {
        List<ColumnVector> vectors = new ArrayList<>(columns.size());
        for (int column : columns) {
            ColumnVector constant = constants.get(column);
            ColumnVector vector = constant != null ? constant.select(new int[rows]) : read.apply(column);
            if (vector == null) {
                return Optional.empty();
            }
            vectors.add(vector);
        }
        return Optional.of(new Batch(rows, vectors));
    }

    /** Those of all of a file's splits, or none. */
    private List<Shortlist> shortlistsOf(String version, List<Integer> columns, Map<Integer, ColumnVector> constants) {
        Shortlists file = shortlists.get(version);
        if (file == null) {
            return List.of();
        }
        List<Shortlist> listed = file.splits.stream()
                .flatMap(split -> split.of(columns, constants).stream())
                .toList();
        return listed.stream().mapToLong(Shortlist::rows).sum() == file.fileRows ? listed : List.of();
    }

    /** Counts a vector against the budget, and says whether it fits. */
    private boolean take(ColumnVector vector) {
        long strings = vector instanceof BytesVector bytes ? bytes.offsets()[vector.size()] : 0;
        return bytesTaken.addAndGet(VECTOR_BYTES + (long) Long.BYTES * vector.size() + strings) <= budget;
    }
}
