package dev.reckon.engine.jdbc;

import dev.reckon.engine.Client;
import dev.reckon.engine.Reckon;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One open catalog and one session. Each statement stands alone, so commits and rollbacks have nothing to do. */
final class JdbcConnection extends JdbcObject<Connection> {
    final Reckon reckon;
    final Client client;
    private final Set<JdbcStatement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;
    private boolean autoCommit = true;
    private boolean readOnly;

    JdbcConnection(Reckon reckon) {
        super(Connection.class);
        this.reckon = reckon;
        this.client = reckon.connect();
    }

    public Statement createStatement() {
        return track(new JdbcStatement(Statement.class, this));
    }

    public Statement createStatement(int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return createStatement();
    }

    public PreparedStatement prepareStatement(String sql) {
        return (PreparedStatement) track(new JdbcPreparedStatement(this, sql));
    }

    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        checkCursor(type, concurrency);
        return prepareStatement(sql);
    }

    public DatabaseMetaData getMetaData() {
        return new JdbcMetaData(this).facade;
    }

    public String nativeSQL(String sql) {
        return sql;
    }

    public boolean getAutoCommit() {
        return autoCommit;
    }

    public void setAutoCommit(boolean on) {
        autoCommit = on;
    }

    public void commit() {}

    public void rollback() {}

    public int getTransactionIsolation() {
        return Connection.TRANSACTION_NONE;
    }

    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public void setReadOnly(boolean on) {
        readOnly = on;
    }

    public @Nullable String getCatalog() {
        return null;
    }

    public void setCatalog(String ignored) {}

    public @Nullable String getSchema() {
        return null;
    }

    public void setSchema(String ignored) {}

    public Properties getClientInfo() {
        return new Properties();
    }

    public void setClientInfo(String ignoredName, String ignoredValue) {}

    public void setClientInfo(Properties ignored) {}

    public void beginRequest() {}

    public void endRequest() {}

    public boolean isValid(int ignoredSeconds) {
        return !closed;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    public synchronized void close() {
        if (!closed) {
            closed = true;
            try (reckon) {
                List.copyOf(statements).forEach(JdbcStatement::close);
            }
        }
    }

    void forget(JdbcStatement statement) {
        statements.remove(statement);
    }

    private Statement track(JdbcStatement statement) {
        statements.add(statement);
        return statement.facade;
    }

    private static void checkCursor(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw new SQLFeatureNotSupportedException("Results are forward-only and read-only");
        }
    }
}
