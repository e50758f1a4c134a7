package dev.reckon.engine.jdbc;

import com.google.common.primitives.Ints;
import dev.reckon.engine.Cancellation;
import dev.reckon.engine.ListedRows;
import dev.reckon.engine.Result;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs statements one at a time, and holds the result of the last. */
class JdbcStatement extends JdbcObject<java.sql.Statement> {
    final JdbcConnection connection;
    private volatile Cancellation cancellation = new Cancellation();
    private volatile boolean executing;
    private volatile boolean closed;
    private @Nullable JdbcResultSet rows;
    private long updateCount = -1;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;

    JdbcStatement(Class<? extends java.sql.Statement> type, JdbcConnection connection) {
        super(type);
        this.connection = connection;
    }

    public boolean execute(String sql) throws SQLException {
        return execute(Statement.parse(SqlText.of(sql)));
    }

    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return requireRows();
    }

    public int executeUpdate(String sql) throws SQLException {
        execute(sql);
        return requireCount();
    }

    public @Nullable ResultSet getResultSet() {
        return rows == null ? null : rows.facade;
    }

    public int getUpdateCount() {
        return Ints.saturatedCast(updateCount);
    }

    public long getLargeUpdateCount() {
        return updateCount;
    }

    public boolean getMoreResults() {
        dropResult();
        return false;
    }

    public void cancel() {
        cancellation.cancel();
    }

    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = notNegative(seconds);
    }

    public int getMaxRows() {
        return Ints.saturatedCast(maxRows);
    }

    public void setMaxRows(int limit) throws SQLException {
        maxRows = notNegative(limit);
    }

    public int getFetchSize() {
        return fetchSize;
    }

    public void setFetchSize(int hint) throws SQLException {
        fetchSize = notNegative(hint);
    }

    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    public void setFetchDirection(int ignoredHint) {}

    public void setPoolable(boolean ignoredHint) {}

    public void setEscapeProcessing(boolean ignored) {}

    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public Connection getConnection() {
        return connection.facade;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
        if (executing) {
            cancel();
        }
        dropResult();
        connection.forget(this);
    }

    boolean execute(Statement statement) throws SQLException {
        if (statement instanceof Statement.CreateTable && connection.isReadOnly()) {
            throw new SQLException("The connection is read-only");
        }
        return execute(stop -> connection.client.execute(statement, stop));
    }

    /** The time-out covers planning and running as far as the first row. */
    boolean execute(Function<Cancellation, Result> work) throws SQLException {
        dropResult();
        Cancellation stop = new Cancellation();
        cancellation = stop;
        CompletableFuture<@Nullable Void> finished = new CompletableFuture<>();
        if (timeoutSeconds > 0) {
            var _ = finished.orTimeout(timeoutSeconds, TimeUnit.SECONDS).whenComplete((_, late) -> {
                if (late instanceof TimeoutException) {
                    stop.cancel();
                }
            });
        }
        executing = true;
        try {
            keep(work.apply(stop));
            return rows != null;
        } catch (CancellationException e) {
            if (finished.isCompletedExceptionally()) {
                throw new SQLTimeoutException("The statement ran for more than " + timeoutSeconds + " s", CANCELLED, e);
            }
            throw e;
        } finally {
            executing = false;
            finished.complete(null);
        }
    }

    ResultSet requireRows() throws SQLException {
        if (rows == null) {
            throw new SQLException("The statement gives no rows");
        }
        return rows.facade;
    }

    int requireCount() throws SQLException {
        if (rows != null) {
            dropResult();
            throw new SQLException("The statement gives rows");
        }
        return getUpdateCount();
    }

    private void keep(Result result) {
        switch (result) {
            case Result.Table table -> rows = new JdbcResultSet(table, this, maxRows);
            case Result.Explained plan -> keep(ListedRows.ofText(List.of("plan"), List.of(List.of(plan.text()))));
            case Result.Done done -> updateCount = done.rowsWritten();
        }
    }

    private void dropResult() {
        if (rows != null) {
            rows.close();
        }
        rows = null;
        updateCount = -1;
    }

    private static int notNegative(int number) throws SQLException {
        if (number < 0) {
            throw new SQLException("Expected 0 or more but found " + number);
        }
        return number;
    }
}
