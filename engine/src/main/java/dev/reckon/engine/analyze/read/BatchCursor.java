package dev.reckon.engine.analyze.read;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Some columns of a DuckDB relation, a batch at a time and in order. Used by one thread. */
public final class BatchCursor implements AutoCloseable {
    private final List<Column> columns;
    private final EmbeddedDuckDb duckDb;
    private final String sql;
    private final DuckDBConnection connection;
    private @Nullable Chunks result;

    /** A cursor over whatever can stand after FROM. */
    public BatchCursor(EmbeddedDuckDb duckDb, String relation, List<Column> columns) {
        this.columns = columns;
        String selected = columns.isEmpty()
                ? "true"
                : columns.stream().map(VectorCopier::expression).collect(joining(", "));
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
                result = new Chunks(connection.prepare(sql).query(), columns);
            }
            Workers.checkInterrupt();
            return result.next();
        } catch (SQLException e) {
            throw duckDb.explainFailure(sql, e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }
}
