package dev.reckon.engine.backend.sql;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The rows of a query from {@link SqlWriter#writeToRun}, streamed over a connection of their own. */
public final class JdbcRows implements Rows {
    private static final int FETCHED_AT_ONCE = 10_000;
    private static final Duration BETWEEN_CANCELS = Duration.ofMillis(20);

    private final Database database;
    private final String sql;
    private final RelDataType rowType;
    private final RelDataType[] types;
    private volatile boolean cancelled;
    private volatile boolean waiting;
    private volatile @Nullable Statement statement;
    private @Nullable Connection connection;
    private @Nullable ResultSet result;
    private boolean closed;

    /** Where a query runs. */
    public interface Database {
        /** A connection that is set up for the query, and that the rows will close. */
        Connection connect() throws SQLException;

        /** The error to show for a query's failure. */
        ReckonException explain(String sql, SQLException failure);
    }

    /** Rows that start their query when the first one is asked for. */
    public JdbcRows(Database database, String sql, RelDataType rowType) {
        this.database = database;
        this.sql = sql;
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
            boolean more = (result == null ? start() : result).next();
            // A driver may end an interrupted result as if it were complete.
            checkCancelled();
            return more;
        } catch (SQLException e) {
            checkCancelled();
            throw database.explain(sql, e);
        } finally {
            waiting = false;
        }
    }

    private ResultSet start() throws SQLException {
        connection = database.connect();
        Statement query = connection.createStatement();
        query.setEscapeProcessing(false);
        query.setFetchSize(FETCHED_AT_ONCE);
        statement = query;
        result = query.executeQuery(sql);
        return result;
    }

    private void checkCancelled() {
        if (cancelled) {
            throw new CancellationException("The query was cancelled");
        }
    }

    @Override
    public @Nullable Object get(int column) {
        try {
            return JdbcValues.read(Objects.requireNonNull(result, "no current row"), column + 1, types[column]);
        } catch (SQLException e) {
            throw database.explain(sql, e);
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
        Thread.ofPlatform().daemon().name("reckon-cancel").start(this::interrupt);
    }

    /** An engine ignores a request that comes just before the query does, so it is repeated until it takes. */
    private void interrupt() {
        try {
            while (waiting) {
                Statement running = statement;
                if (running != null) {
                    running.cancel();
                }
                LockSupport.parkNanos(BETWEEN_CANCELS.toNanos());
            }
        } catch (SQLException _) {
            // The statement is closed, so there is nothing left to stop.
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            throw database.explain(sql, e);
        }
    }
}
