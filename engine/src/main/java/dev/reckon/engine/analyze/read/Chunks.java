package dev.reckon.engine.analyze.read;

import dev.reckon.engine.catalog.Column;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.jspecify.annotations.Nullable;

/** A DuckDB result, copied to the heap a chunk at a time. One thread reads it, and any may stop that. */
public final class Chunks {
    private final DuckDBChunkedResult result;
    private final List<VectorCopier> copiers;
    private boolean stopped;

    /** Reads a result that has exactly these columns. Closing its connection frees it. */
    public Chunks(DuckDBChunkedResult result, List<Column> columns) {
        this.result = result;
        this.copiers = columns.stream().map(VectorCopier::new).toList();
    }

    /** The next batch, which has rows and reuses the arrays of the last, or null at the end. */
    public @Nullable Batch next() throws SQLException {
        while (result.nextChunk()) {
            Batch batch = copy();
            if (batch != null) {
                return batch;
            }
        }
        DriverInternals.checkError(result);
        return null;
    }

    /** To call before another thread closes the connection. It waits for a copy out of the memory that this frees. */
    public synchronized void stop() {
        stopped = true;
    }

    private synchronized @Nullable Batch copy() throws SQLException {
        if (stopped) {
            throw new SQLException("The result is closed");
        }
        DuckDBDataChunkReader chunk = result.chunk();
        if (chunk.rowCount() == 0) {
            return null;
        }
        List<ColumnVector> vectors = new ArrayList<>(copiers.size());
        for (int i = 0; i < copiers.size(); i++) {
            vectors.add(copiers.get(i).copy(chunk.vector(i)));
        }
        return new Batch(Math.toIntExact(chunk.rowCount()), vectors);
    }
}
