package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Streams one query over a connection of its own. */
final class DuckDbCursor implements JdbcRows.Cursor {
    private final EmbeddedDuckDb duckDb;
    private final Rewrite query;
    private @Nullable Connection connection;
    private volatile @Nullable Statement statement;
    private @Nullable ResultSet result;

    DuckDbCursor(EmbeddedDuckDb duckDb, Rewrite query) {
        this.duckDb = duckDb;
        this.query = query;
    }

    @Override
    public boolean next() throws SQLException {
        if (result == null) {
            connection = duckDb.connect();
            Statement running = connection.createStatement();
            for (String setting : query.setup()) {
                running.execute(setting);
            }
            statement = running;
            result = running.executeQuery(query.sql());
        }
        return result.next();
    }

    @Override
    public @Nullable Object get(int column, RelDataType type) throws SQLException {
        return DuckDbValues.read(Objects.requireNonNull(result, "no current row"), column + 1, type);
    }

    @Override
    public void interrupt() throws SQLException {
        Statement running = statement;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }

    @Override
    public ReckonException explain(SQLException failure) {
        // The driver drops the cause of a failure that comes before the first row.
        boolean causeLost = String.valueOf(failure.getMessage()).contains("Invalid result set");
        return causeLost ? duckDb.explainFailure(query.sql(), failure) : DuckDbErrors.translate(failure);
    }
}
