package dev.reckon.engine.analyze.read;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** Some columns of a DuckDB relation, a batch at a time and in order. */
public final class BatchCursor implements AutoCloseable {
    private final List<Column> columns;
    private final EmbeddedDuckDb duckDb;
    private final String sql;
    private final DuckDBConnection connection;
    private final List<String> setup;
    private volatile boolean cancelled;
    private @Nullable Chunks result;
    private boolean ended;

    /** A cursor over whatever can stand after FROM. */
    public BatchCursor(EmbeddedDuckDb duckDb, String relation, List<Column> columns) {
        this(duckDb, List.of(), relation, columns);
    }

    /** The same, after some statements that change settings. */
    public BatchCursor(EmbeddedDuckDb duckDb, List<String> setup, String relation, List<Column> columns) {
        this.setup = setup;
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

    /** The next batch, which has rows and reuses the arrays of the last, or null at the end. For one thread. */
    public @Nullable Batch next() {
        try {
            if (result == null) {
                result = start();
            }
            Workers.checkInterrupt();
            return result.next();
        } catch (SQLException e) {
            checkCancelled();
            throw DuckDbErrors.translate(duckDb.causeOf(sql, e));
        }
    }

    /** A batch with arrays of its own, for one of several threads that share the rows. Null after the end or a failure. */
    public synchronized @Nullable Batch nextCopy() {
        if (ended) {
            return null;
        }
        ended = true;
        Batch batch = next();
        // An interrupted result may end as if it were complete.
        checkCancelled();
        ended = batch == null;
        return batch == null ? null : copy(batch);
    }

    /** Stops the query soon. Any thread may call it. */
    public void cancel() {
        cancelled = true;
        try {
            DriverInternals.interrupt(connection);
        } catch (SQLException _) {
            // The connection is closed, so there is nothing left to stop.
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

    private Chunks start() throws SQLException {
        for (String setting : setup) {
            connection.createStatement().execute(setting);
        }
        DuckDBPreparedStatement statement = connection.prepare(sql);
        checkCancelled();
        return new Chunks(statement.query(), columns);
    }

    private void checkCancelled() {
        if (cancelled) {
            throw new CancellationException("The query was cancelled");
        }
    }

    /** One of this class's batches, with arrays of its own. */
    static Batch copy(Batch batch) {
        return new Batch(
                batch.size(), batch.columns().stream().map(BatchCursor::copy).toList());
    }

    private static ColumnVector copy(ColumnVector vector) {
        int size = vector.size();
        long[] nulls = vector.nulls().clone();
        return switch (vector) {
            case LongVector longs -> new LongVector(longs.type(), size, Arrays.copyOf(longs.values(), size), nulls);
            case DoubleVector doubles -> new DoubleVector(size, Arrays.copyOf(doubles.values(), size), nulls);
            case BytesVector bytes ->
                new BytesVector(
                        bytes.type(),
                        size,
                        Arrays.copyOf(bytes.data(), bytes.offsets()[size]),
                        Arrays.copyOf(bytes.offsets(), size + 1),
                        null,
                        nulls);
            case OpaqueVector _ -> new OpaqueVector(size, nulls);
        };
    }
}
