package dev.reckon.engine.jdbc;

import dev.reckon.engine.PreparedQuery;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** A statement that is parsed once. If it is a query, it may have parameters, and keeps its plan while that is valid. */
final class JdbcPreparedStatement extends JdbcStatement {
    private final Statement statement;
    private final @Nullable PreparedQuery prepared;
    private final Map<Integer, @Nullable Object> values = new HashMap<>();

    JdbcPreparedStatement(JdbcConnection connection, String sql) {
        super(PreparedStatement.class, connection);
        this.statement = Statement.parse(SqlText.of(sql));
        this.prepared = statement instanceof Statement.Select(SqlText query) ? connection.client.prepare(query) : null;
    }

    public boolean execute() throws SQLException {
        PreparedQuery query = prepared;
        if (query == null) {
            return execute(statement);
        }
        List<@Nullable Object> parameters = new ArrayList<>();
        for (int number = 1; number <= parameterTypes().size(); number++) {
            if (!values.containsKey(number)) {
                throw new SQLException("Parameter " + number + " has no value");
            }
            parameters.add(values.get(number));
        }
        return execute(stop -> query.run(parameters, stop));
    }

    public ResultSet executeQuery() throws SQLException {
        execute();
        return requireRows();
    }

    public int executeUpdate() throws SQLException {
        execute();
        return requireCount();
    }

    public void clearParameters() {
        values.clear();
    }

    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        return prepared == null
                ? null
                : JdbcTypes.describe(
                        prepared.query().columnNames(), prepared.query().rel().getRowType());
    }

    public ParameterMetaData getParameterMetaData() {
        return new JdbcParameters(parameterTypes()).facade;
    }

    /** Every {@code setX(number, value, ...)} is the same: the value is converted to the parameter's type. */
    @Override
    @Nullable
    Object otherwise(Method method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() != PreparedStatement.class
                || !method.getName().startsWith("set")) {
            return super.otherwise(method, arguments);
        }
        int number = (Integer) arguments[0];
        RelDataType type = JdbcTypes.numbered(parameterTypes(), number, "parameter");
        Calendar calendar = arguments.length > 2 && arguments[2] instanceof Calendar given ? given : null;
        Object value = method.getName().equals("setNull") ? null : arguments[1];
        if ((value instanceof Double || value instanceof Float || value instanceof BigDecimal)
                && SqlTypeUtil.isIntType(type)
                && prepared != null
                && prepared.query().isInIntegerDivision(number - 1)) {
            throw new SQLDataException("Parameter " + number + " is part of a division of integers, which truncates."
                    + " Give it an integer, or write CAST(? AS DOUBLE).");
        }
        values.put(number, value == null ? null : Conversions.toParameter(value, type, calendar));
        return null;
    }

    private List<RelDataType> parameterTypes() {
        return prepared == null ? List.of() : prepared.query().parameterTypes();
    }
}
