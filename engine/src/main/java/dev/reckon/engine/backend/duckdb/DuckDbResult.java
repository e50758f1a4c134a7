package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.TextBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The rows of a query that has started. */
sealed interface DuckDbResult permits DuckDbResult.ByValue, VectorResult {
    boolean next() throws SQLException;

    /** A value of the current row, counting from 0, as the class that {@code Rows} lists for its type. */
    @Nullable
    Object get(int column, RelDataType type) throws SQLException;

    /** See {@code Rows.tryAppend}. */
    default boolean tryAppend(int column, RelDataType type, TextBuffer text) {
        return false;
    }

    /** To call before the connection is closed, which any thread may do. */
    default void stop() {}

    /** Through the driver's own getters, which know every type, and take ten times as long as vectors do. */
    record ByValue(ResultSet rows) implements DuckDbResult {
        @Override
        public boolean next() throws SQLException {
            return rows.next();
        }

        @Override
        public @Nullable Object get(int column, RelDataType type) throws SQLException {
            return DuckDbValues.read(rows, column + 1, type);
        }
    }
}
