package dev.reckon.benchmarks.overhead;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Reckon in one of its forms, or DuckDB, opened on one case. */
interface Runner extends AutoCloseable {
    /** Does a job, and returns the rows of a query's result if it sees them. */
    long run(Job job, int round) throws IOException, SQLException, InterruptedException;

    @Override
    default void close() throws SQLException {}

    /** Runs a statement, and reads and counts whatever rows it gives. */
    static long execute(Statement statement, String sql) throws SQLException {
        return statement.execute(sql) ? drain(statement.getResultSet()) : 0;
    }

    static long drain(ResultSet rows) throws SQLException {
        try (rows) {
            int width = rows.getMetaData().getColumnCount();
            long count = 0;
            for (; rows.next(); count++) {
                for (int column = 1; column <= width; column++) {
                    rows.getObject(column);
                }
            }
            return count;
        }
    }
}
