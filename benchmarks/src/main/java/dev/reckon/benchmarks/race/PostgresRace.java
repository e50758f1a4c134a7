package dev.reckon.benchmarks.race;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.testing.Answer;
import dev.reckon.testing.postgres.PostgresLoader;
import dev.reckon.testing.postgres.TemporaryPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.postgresql.util.PSQLState;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Races Reckon against PostgreSQL's own planner, on a workload's aggregate queries of three or more tables. Both sides
 * share one connection and one set of indexes, and have JIT compilation off, which at these sizes only slows either.
 */
@Command(name = "PostgresRace", mixinStandardHelpOptions = true, description = "Exits with 1 if an answer differs.")
public final class PostgresRace implements Callable<Integer> {
    @Parameters(index = "0", description = "A catalog folder to load into a temporary server, or a JDBC URL")
    private String catalog;

    @Parameters(index = "1", description = "A file of JSON lines with select, from, sizes and maybe group")
    private Path workload;

    @Option(names = "--stats", required = true, description = "Where statistics are kept")
    private Path statistics;

    @Option(names = "--count", defaultValue = "60", description = "How many queries to take")
    private int count;

    @Option(names = "--skip", defaultValue = "0", description = "How many to pass over first")
    private int skip;

    @Option(names = "--runs", defaultValue = "2", description = "The runs of which the best counts")
    private int runs;

    @Option(names = "--limit-ms", defaultValue = "3000", description = "When a run is cut off, and counted")
    private int limitMillis;

    /** Runs the race. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new PostgresRace()).execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        if (catalog.startsWith("jdbc:")) {
            return race(catalog);
        }
        Path programs =
                TemporaryPostgres.findPrograms().orElseThrow(() -> new IOException("No PostgreSQL is installed"));
        try (TemporaryPostgres server = new TemporaryPostgres(programs, "shared_buffers=512MB", "work_mem=64MB")) {
            String url = server.newSchema();
            PostgresLoader.load(Path.of(catalog), url);
            return race(url);
        }
    }

    private int race(String url) throws IOException, SQLException {
        try (Reckon reckon = Reckon.open(url, new Settings().statisticsFolder(statistics));
                Connection connection = DriverManager.getConnection(url)) {
            connection.setAutoCommit(false);
            Race race = new Race("PostgreSQL", runs);
            List<String> queries = queries();
            for (int i = skip; i < Math.min(skip + count, queries.size()); i++) {
                String sql = queries.get(i);
                Plan plan = reckon.plan(
                        reckon.convert(SqlText.of(sql)), reckon.connect().session());
                Rewrite rewrite = reckon.backend().rewrite(plan.rel());
                race.run(
                        "#" + i,
                        () -> answer(connection, new Rewrite(List.of(), sql)),
                        () -> answer(connection, rewrite),
                        plan.planningTime(),
                        () -> false);
            }
            return race.finish() ? 0 : 1;
        }
    }

    private List<String> queries() throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<String> queries = new ArrayList<>();
        for (String line : Files.readAllLines(workload)) {
            JsonNode query = json.readTree(line);
            // Two tables have three sizes: each one's, and that of their join.
            if (query.path("sizes").size() > 3) {
                queries.add("SELECT " + query.path("select").asText() + " "
                        + query.path("from").asText()
                        + (query.has("group")
                                ? " GROUP BY " + query.path("group").asText()
                                : ""));
            }
        }
        return queries;
    }

    /** Rolling back takes the settings back too. */
    private Optional<Answer> answer(Connection connection, Rewrite query) {
        try (Statement statement = connection.createStatement()) {
            try {
                statement.execute("SET jit = off; SET statement_timeout = " + limitMillis + ";"
                        + String.join(";", query.setup()));
                return Optional.of(Results.of(statement, query.sql()));
            } finally {
                connection.rollback();
            }
        } catch (SQLException e) {
            if (PSQLState.QUERY_CANCELED.getState().equals(e.getSQLState())) {
                return Optional.empty();
            }
            throw new IllegalStateException(query.sql(), e);
        }
    }
}
