package dev.reckon.engine.embedded;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.store.Draft;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One in-memory DuckDB database, started on first use. It never installs or loads an extension, so it cannot reach the
 * network. Safe for many threads, each with its own connection.
 */
public final class EmbeddedDuckDb implements AutoCloseable {
    /** DuckDB's optimizer that must stay off: it reads a CSV cell as the type it is cast to, skipping the column's own. */
    public static final String UNSOUND_OPTIMIZER = "type_pushdown";

    private final int threads;
    private @Nullable DuckDBConnection root;
    private @Nullable Draft spill;

    /** A database that runs each query on every core. */
    public EmbeddedDuckDb() {
        this(Runtime.getRuntime().availableProcessors());
    }

    /** A database that runs each query on this many threads. */
    public EmbeddedDuckDb(int threads) {
        this.threads = threads;
    }

    /** Loads DuckDB, which the first query would otherwise wait for. If that fails, it is that query's to report. */
    public static void initialize() {
        try (EmbeddedDuckDb first = new EmbeddedDuckDb(1)) {
            first.query("SELECT 1", _ -> true);
        } catch (ReckonException e) {
            LoggerFactory.getLogger(EmbeddedDuckDb.class).debug("DuckDB did not start", e);
        }
    }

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
            UnpackedLibrary.remove();
            try (Statement statement = root.createStatement()) {
                // Instants in files become timestamps in UTC, wherever the reader is.
                statement.execute("SET GLOBAL TimeZone = 'UTC'");
            }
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
            throw DuckDbErrors.translate(causeOf(sql, e));
        }
    }

    @Override
    public synchronized void close() {
        try (Draft _ = spill) {
            if (root != null) {
                root.close();
            }
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        } catch (IOException e) {
            throw ReckonException.ofFile(temporaryFolder(), e);
        }
    }

    private Properties settings() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        settings.setProperty("temp_directory", spillFolder());
        // Nothing is stored here, so an internal error of one query need not end all later ones.
        settings.setProperty("disable_database_invalidation", "true");
        settings.setProperty("disabled_optimizers", UNSOUND_OPTIMIZER);
        settings.setProperty("threads", Integer.toString(threads));
        return settings;
    }

    /** By default DuckDB spills into the working folder, which may be the user's data, and for all users to read. */
    private String spillFolder() {
        try {
            spill = Draft.in(temporaryFolder());
            new Store(spill.path()).create();
            return spill.path().toString();
        } catch (IOException _) {
            // With nowhere to write, all that fits in memory still works.
            return "";
        }
    }

    private static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /**
     * Why a query failed while its rows were streamed. The driver drops the cause of such a failure, so the query is run
     * again, without streaming, as far as the failure.
     *
     * @param failure what the driver threw, to fall back on
     */
    public SQLException causeOf(String query, SQLException failure) {
        try (DuckDBConnection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TEMPORARY TABLE rerun AS SELECT bit_xor(hash(failed)) FROM (" + query + ") failed");
            return failure;
        } catch (SQLException cause) {
            return cause;
        }
    }
}
