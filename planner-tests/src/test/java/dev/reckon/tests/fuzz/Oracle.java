package dev.reckon.tests.fuzz;

import dev.reckon.testing.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** A database in a schema of PostgreSQL, which answers a query's text with no help from Reckon. */
final class Oracle implements AutoCloseable {
    private static final String BROKEN_CONSTRAINT = "23";
    private static final String NO_SUCH_KEY = "42830";

    private final Connection connection;

    /** Loads the tables, with those of their declared constraints that hold. */
    Oracle(String url, Database database) throws SQLException {
        connection = DriverManager.getConnection(url);
        execute("SET TimeZone = 'UTC'");
        // PostgreSQL 15 may reuse a lateral subquery's rows though it selects another outer value.
        execute("SET enable_memoize = off");
        for (Table table : database.tables()) {
            execute("CREATE TABLE %1$s (%2$s); CREATE INDEX ON %1$s (a)"
                    .formatted(table.name(), TableFiles.definitions(table.columns())));
            if (!table.rows().isEmpty()) {
                execute("INSERT INTO " + table.name() + " VALUES " + TableFiles.tuples(table.rows()));
            }
            for (Table.Column column : table.columns()) {
                if (column.declaredNotNull()) {
                    constrain(table, "ALTER " + column.name() + " SET NOT NULL");
                }
            }
            for (String constraint : table.declared()) {
                constrain(table, constraint);
            }
        }
    }

    Answer answer(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            ResultSet result = statement.executeQuery(sql);
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(value(result, column));
                }
                rows.add(row);
            }
            return new Answer(rows);
        }
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            execute("DROP SCHEMA " + connection.getSchema() + " CASCADE");
        }
    }

    private static Object value(ResultSet result, int column) throws SQLException {
        return switch (result.getMetaData().getColumnType(column)) {
            case Types.DATE -> result.getObject(column, LocalDate.class);
            case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            default -> result.getObject(column);
        };
    }

    private void constrain(Table table, String constraint) throws SQLException {
        try {
            execute("ALTER TABLE " + table.name() + " " + constraint);
        } catch (SQLException e) {
            if (!e.getSQLState().startsWith(BROKEN_CONSTRAINT)
                    && !e.getSQLState().equals(NO_SUCH_KEY)) {
                throw e;
            }
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
