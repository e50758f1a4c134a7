package dev.reckon.engine.backend.sql;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.TextBuffer;
import dev.reckon.engine.error.ReckonException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The rows of a query that runs through a JDBC driver, with cancellation and errors as {@link Rows} promises them. */
public final class JdbcRows implements Rows {
    private static final Duration BETWEEN_CANCELS = Duration.ofMillis(20);

    private final Cursor cursor;
    private final RelDataType rowType;
    private final RelDataType[] types;
    private volatile boolean cancelled;
    private volatile boolean waiting;
    private boolean closed;

    /** One engine's way to stream a query. */
    public interface Cursor {
        /** Moves to the next row. The first call starts the query. */
        boolean next() throws SQLException;

        /** A value of the current row, counting from 0, as the class that {@link Rows} lists for its type. */
        @Nullable
        Object get(int column, RelDataType type) throws SQLException;

        /** See {@link Rows#tryAppend}. */
        default boolean tryAppend(int column, RelDataType type, TextBuffer text) {
            return false;
        }

        /** Asks the engine to stop, from another thread. It may come before the query has started. */
        void interrupt() throws SQLException;

        /** Releases what the query holds, if it has started. */
        void close() throws SQLException;

        /** The error to show for a failure. */
        ReckonException explain(SQLException failure);
    }

    /** The rows of a cursor that has not started. */
    public JdbcRows(Cursor cursor, RelDataType rowType) {
        this.cursor = cursor;
        this.rowType = rowType;
        this.types = RelOptUtil.getFieldTypeList(rowType).toArray(RelDataType[]::new);
    }

    @Override
    public RelDataType rowType() {
        return rowType;
    }

    @Override
    public boolean next() {
        if (closed) {
            return false;
        }
        waiting = true;
        try {
            checkCancelled();
            boolean more = cursor.next();
            // A driver may end an interrupted result as if it were complete.
            checkCancelled();
            return more;
        } catch (SQLException e) {
            checkCancelled();
            throw cursor.explain(e);
        } finally {
            waiting = false;
        }
    }

    private void checkCancelled() {
        if (cancelled) {
            throw new CancellationException("The query was cancelled");
        }
    }

    @Override
    public @Nullable Object get(int column) {
        try {
            return cursor.get(column, types[column]);
        } catch (SQLException e) {
            throw cursor.explain(e);
        } catch (DateTimeException | NumberFormatException e) {
            throw new ReckonException(
                    "Column %d holds a value that Java has no %s for: %s"
                            .formatted(column + 1, types[column].getSqlTypeName(), e.getMessage()),
                    e);
        }
    }

    @Override
    public boolean tryAppend(int column, TextBuffer text) {
        return cursor.tryAppend(column, types[column], text);
    }

    @Override
    public void cancel() {
        cancelled = true;
        Thread.ofPlatform().daemon().name("reckon-cancel").start(this::interrupt);
    }

    /** An engine ignores a request that comes just before the query does, so it is repeated until it takes. */
    private void interrupt() {
        try {
            do {
                cursor.interrupt();
                LockSupport.parkNanos(BETWEEN_CANCELS.toNanos());
            } while (waiting);
        } catch (SQLException _) {
            // The connection is closed, so there is nothing left to stop.
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            cursor.close();
        } catch (SQLException e) {
            throw cursor.explain(e);
        }
    }
}
