package dev.reckon.benchmarks.overhead;

import dev.reckon.engine.embedded.DuckDbText;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** DuckDB by itself, through its own driver, and over the files with no views between. */
final class PlainDuckDb implements Runner {
    private final Case chosen;
    private final Map<String, String> tables;
    private final boolean prints;
    private final Connection connection;

    /** @param prints whether it writes a query's rows as CSV, in place of reading them in Java */
    PlainDuckDb(Case chosen, Path catalog, boolean prints) throws IOException, SQLException {
        this.chosen = chosen;
        this.tables = chosen.tables(catalog);
        this.prints = prints;
        Properties settings = new Properties();
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        this.connection = DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    @Override
    public long run(Job job, int round) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            switch (job) {
                case ANALYZE -> {
                    for (String table : tables.values()) {
                        Runner.execute(statement, "SUMMARIZE FROM " + table);
                    }
                }
                case EXPLAIN -> Runner.execute(statement, "EXPLAIN " + query(round));
                case ROLLUP -> Runner.execute(statement, discarding(overFiles(Job.ROLLUP_QUERY), "parquet"));
                case QUERY -> {
                    return Runner.execute(statement, prints ? discarding(query(round), "csv") : query(round));
                }
            }
            return 0;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private String query(int round) {
        return overFiles(chosen.query(round));
    }

    private String overFiles(String query) {
        return query.replace("FROM events", "FROM " + tables.get("events"))
                .replace("JOIN customers", "JOIN " + tables.get("customers") + " customers");
    }

    private static String discarding(String query, String format) {
        return "COPY (%s) TO %s (FORMAT %s, USE_TMP_FILE false)"
                .formatted(query, DuckDbText.literal(Redirect.DISCARD.file().toString()), format);
    }
}
