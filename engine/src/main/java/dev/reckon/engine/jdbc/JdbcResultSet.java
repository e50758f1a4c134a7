package dev.reckon.engine.jdbc;

import com.google.common.base.Defaults;
import com.google.common.primitives.Ints;
import dev.reckon.engine.Result;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.catalog.Names;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A forward-only, read-only cursor. */
final class JdbcResultSet extends JdbcObject<ResultSet> {
    private final List<String> names;
    private final Rows rows;
    private final @Nullable JdbcStatement statement;
    private final long maxRows;
    private long row;
    private boolean ended;
    private boolean closed;
    private boolean wasNull;

    /** With a limit of 0, it gives every row. */
    JdbcResultSet(Result.Table table, @Nullable JdbcStatement statement, long maxRows) {
        super(ResultSet.class);
        this.names = table.columnNames();
        this.rows = table.rows();
        this.statement = statement;
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    public boolean next() {
        ended = ended || row == maxRows || !rows.next();
        row += ended ? 0 : 1;
        return !ended;
    }

    public boolean wasNull() {
        return wasNull;
    }

    public int findColumn(String label) throws SQLException {
        return 1
                + names.indexOf(Names.find(label, names)
                        .orElseThrow(() -> new SQLException(Names.unknown("column", label, names))));
    }

    public ResultSetMetaData getMetaData() throws SQLException {
        return JdbcTypes.describe(names, rows.rowType());
    }

    public @Nullable Statement getStatement() {
        return statement == null ? null : statement.facade;
    }

    public int getRow() {
        return ended ? 0 : Ints.saturatedCast(row);
    }

    public boolean isAfterLast() {
        return ended && row > 0;
    }

    public int getType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    public void setFetchSize(int ignored) {}

    public boolean rowUpdated() {
        return false;
    }

    public boolean rowInserted() {
        return false;
    }

    public boolean rowDeleted() {
        return false;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    public void close() {
        if (!closed) {
            closed = true;
            rows.close();
        }
    }

    /** Every {@code getX(column, ...)} is the same: the value is converted to the class that the method returns. */
    @Override
    @Nullable
    Object otherwise(Method method, Object[] arguments) throws Throwable {
        if (method.getParameterCount() == 0 || !method.getName().startsWith("get")) {
            return super.otherwise(method, arguments);
        }
        int column = arguments[0] instanceof String label ? findColumn(label) : (Integer) arguments[0];
        JdbcTypes.numbered(names, column, "column");
        if (row == 0 || ended) {
            throw new SQLException("The cursor is not on a row");
        }
        Object last = arguments[arguments.length - 1];
        Class<?> wanted = last instanceof Class<?> given ? given : method.getReturnType();
        Object value = rows.get(column - 1);
        wasNull = value == null;
        return value == null
                ? Defaults.defaultValue(wanted)
                : Conversions.fromResult(value, wanted, last instanceof Calendar calendar ? calendar : null);
    }
}
