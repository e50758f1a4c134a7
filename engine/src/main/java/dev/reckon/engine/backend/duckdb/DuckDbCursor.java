package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.analyze.read.DriverInternals;
import dev.reckon.engine.backend.TextBuffer;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Streams one query over a connection of its own. */
final class DuckDbCursor implements JdbcRows.Cursor {
    private final EmbeddedDuckDb duckDb;
    private final List<String> setup;
    private final Supplier<String> withWideProducts;
    private String sql;
    private final @Nullable RelDataType asVectors;
    private volatile @Nullable DuckDBConnection connection;
    private volatile boolean interrupted;
    private boolean optimized = true;
    private @Nullable DuckDbResult result;

    /** Given the type of the rows, it reads them as vectors where it can. */
    DuckDbCursor(
            EmbeddedDuckDb duckDb,
            List<String> setup,
            String sql,
            Supplier<String> withWideProducts,
            @Nullable RelDataType asVectors) {
        this.asVectors = asVectors;
        this.duckDb = duckDb;
        this.setup = setup;
        this.sql = sql;
        this.withWideProducts = withWideProducts;
    }

    @Override
    public boolean next() throws SQLException {
        if (result != null) {
            return result.next();
        }
        try {
            return start();
        } catch (SQLException e) {
            if (interrupted || !optimized) {
                throw e;
            }
            // The failure may not say whether it was an overflow.
            String wide = withWideProducts.get();
            if (wide.equals(sql)) {
                SQLException cause = causeOf(e);
                if (!isOptimizersFault(cause)) {
                    throw cause;
                }
                optimized = false;
            }
            close();
            sql = wide;
            result = null;
            return next();
        }
    }

    /** DuckDB's optimizer fails on a few valid queries. Reckon's plans are still good without it. */
    private boolean isOptimizersFault(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("INTERNAL Error") || !canBePlanned();
    }

    private boolean canBePlanned() {
        try (DuckDBConnection other = duckDb.connect();
                Statement statement = other.createStatement()) {
            statement.execute("EXPLAIN " + sql);
            return true;
        } catch (SQLException _) {
            return false;
        }
    }

    private boolean start() throws SQLException {
        DuckDBConnection opened = duckDb.connect();
        connection = opened;
        Statement running = opened.createStatement();
        for (String setting : setup) {
            running.execute(setting);
        }
        if (!optimized) {
            running.execute("PRAGMA disable_optimizer");
        }
        result = asVectors == null
                ? new DuckDbResult.ByValue(running.executeQuery(sql))
                : VectorResult.ifPossible(opened.prepare(sql), asVectors);
        return result.next();
    }

    @Override
    public @Nullable Object get(int column, RelDataType type) throws SQLException {
        return Objects.requireNonNull(result, "no current row").get(column, type);
    }

    @Override
    public boolean tryAppend(int column, RelDataType type, TextBuffer text) {
        return result != null && result.tryAppend(column, type, text);
    }

    @Override
    public void interrupt() throws SQLException {
        interrupted = true;
        DuckDBConnection running = connection;
        if (running != null) {
            DriverInternals.interrupt(running);
        }
    }

    @Override
    public void close() throws SQLException {
        if (result != null) {
            result.stop();
        }
        if (connection != null) {
            connection.close();
        }
    }

    @Override
    public ReckonException explain(SQLException failure) {
        return DuckDbErrors.translate(causeOf(failure));
    }

    /** The driver drops the cause of a failure that comes before the first row. */
    private SQLException causeOf(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("Invalid result set")
                ? duckDb.causeOf(sql, failure)
                : failure;
    }
}
