package dev.reckon.engine.embedded;

import dev.reckon.engine.error.ReckonException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * One in-memory DuckDB database, started on first use. It never installs or loads an extension, so it cannot reach the
 * network. Safe for many threads, each with its own connection.
 */
public final class EmbeddedDuckDb implements AutoCloseable {
    private @Nullable DuckDBConnection root;

    /** Reads the current row of a result. */
    @FunctionalInterface
    public interface RowReader<T> {
        /** The value that the row stands for. */
        T read(ResultSet row) throws SQLException;
    }

    /** A new connection, which streams its results. The caller closes it. */
    public synchronized DuckDBConnection connect() throws SQLException {
        if (root == null) {
            root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings());
        }
        return root.duplicate();
    }

    /**
     * All rows of a query with a small result.
     *
     * @throws ReckonException if DuckDB refuses it
     */
    public <T> List<T> query(String sql, RowReader<T> reader) {
        try (DuckDBConnection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (root != null) {
                root.close();
            }
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    private static Properties settings() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        // By default DuckDB spills into the working folder, which may be the user's data.
        Path spill = Path.of(System.getProperty("java.io.tmpdir"), "reckon-spill-" + UUID.randomUUID());
        settings.setProperty("temp_directory", spill.toString());
        return settings;
    }
}
