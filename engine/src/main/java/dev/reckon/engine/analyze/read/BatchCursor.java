package dev.reckon.engine.analyze.read;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.jspecify.annotations.Nullable;

/** Some columns of a DuckDB relation, a batch at a time and in order. Used by one thread. */
public final class BatchCursor implements AutoCloseable {
    private final List<VectorCopier> copiers;
    private final EmbeddedDuckDb duckDb;
    private final String sql;
    private final DuckDBConnection connection;
    private @Nullable DuckDBChunkedResult result;

    /** A cursor over whatever can stand after FROM. */
    public BatchCursor(EmbeddedDuckDb duckDb, String relation, List<Column> columns) {
        this.copiers = columns.stream().map(VectorCopier::new).toList();
        String selected = copiers.isEmpty()
                ? "true"
                : copiers.stream().map(VectorCopier::expression).collect(joining(", "));
        this.duckDb = duckDb;
        this.sql = "SELECT " + selected + " FROM " + relation;
        try {
            this.connection = duckDb.connect();
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    /** The next batch, which has rows and reuses the arrays of the last, or null at the end. */
    public @Nullable Batch next() {
        try {
            if (result == null) {
                result = connection.prepare(sql).query();
            }
            while (result.nextChunk()) {
                Workers.checkInterrupt();
                if (result.chunk().rowCount() > 0) {
                    return copy(result.chunk());
                }
            }
            DriverInternals.checkError(result);
            return null;
        } catch (SQLException e) {
            throw duckDb.explainFailure(sql, e);
        }
    }

    @Override
    public void close() {
        try (connection;
                DuckDBChunkedResult _ = result) {
            result = null;
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    private Batch copy(DuckDBDataChunkReader chunk) {
        List<ColumnVector> vectors = new ArrayList<>(copiers.size());
        for (int i = 0; i < copiers.size(); i++) {
            vectors.add(copiers.get(i).copy(chunk.vector(i)));
        }
        return new Batch(Math.toIntExact(chunk.rowCount()), vectors);
    }
}
