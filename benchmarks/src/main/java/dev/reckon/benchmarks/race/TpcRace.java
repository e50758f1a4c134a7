package dev.reckon.benchmarks.race;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.tpch.TpchData;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.testing.Answer;
import dev.reckon.testing.tpc.TpcQuery;
import dev.reckon.testing.tpc.TpcdsData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Races Reckon against DuckDB's own optimizer, over the same Parquet files and on every core. */
@Command(name = "TpcRace", mixinStandardHelpOptions = true, description = "Exits with 1 if an answer differs.")
public final class TpcRace implements Callable<Integer> {
    private enum Suite {
        TPCH,
        TPCDS
    }

    @Parameters(index = "0", description = "tpch or tpcds")
    private Suite suite;

    @Parameters(index = "1", description = "The scale factor")
    private BigDecimal scale;

    @Parameters(index = "2", description = "Where data and statistics are kept, and made if they are not there")
    private Path parent;

    @Option(names = "--runs", defaultValue = "3", description = "The runs of which the best counts")
    private int runs;

    @Option(names = "--only", split = ",", description = "Some queries, such as q3,q14a")
    private List<String> only = new ArrayList<>();

    @Option(names = "--set", description = "A session property")
    private Map<String, String> properties = new LinkedHashMap<>();

    /** Runs the race. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new TpcRace())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        Settings settings = new Settings().statisticsFolder(parent.resolve("statistics"));
        properties.forEach(settings::set);
        try (Reckon reckon = Reckon.open(data().toString(), settings);
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            prepare(duckDb, reckon);
            Race race = new Race("DuckDB", runs);
            for (TpcQuery query : suite == Suite.TPCH ? TpcQuery.tpch() : TpcQuery.tpcds()) {
                if (only.isEmpty() || only.contains(query.name())) {
                    run(race, query, duckDb, reckon);
                }
            }
            return race.finish() ? 0 : 1;
        }
    }

    private Path data() throws IOException {
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb()) {
            return suite == Suite.TPCH
                    ? TpchData.folder(parent, scale, duckDb, _ -> {})
                    : TpcdsData.folder(parent, scale.doubleValue());
        }
    }

    /** Gives DuckDB the tables and Reckon's semantics, and starts both of the back end's databases. */
    private static void prepare(Connection duckDb, Reckon reckon) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "SET integer_division = true; SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
            for (String name : reckon.catalog().tableNames()) {
                FileTable table = (FileTable) reckon.table(name);
                String quoted = DuckDbText.identifier(name);
                statement.execute("CREATE VIEW " + quoted + " AS " + table.duckDbScan(table.files()));
            }
        }
        reckon.connect().query("SELECT 1").toList();
    }

    private static void run(Race race, TpcQuery query, Connection duckDb, Reckon reckon) {
        Plan plan = reckon.plan(
                reckon.convert(SqlText.of(query.sql())), reckon.connect().session());
        // Rows that tie at a LIMIT may differ, so then all rows are compared.
        String unlimited = query.sql().replaceFirst("(?i)LIMIT \\d+$", "");
        race.run(
                query.name(),
                () -> orDivisionByZero(() -> answer(duckDb, query.sql())),
                () -> orDivisionByZero(() -> Answer.of(reckon.backend().run(plan.rel()))),
                plan.planningTime(),
                () -> !unlimited.equals(query.sql())
                        && Answer.of(reckon.connect().query(unlimited))
                                .differenceFrom(answer(duckDb, unlimited))
                                .isEmpty());
    }

    /** At small scales some queries divide by zero, and then both sides must. */
    private static Optional<Answer> orDivisionByZero(Supplier<Answer> query) {
        try {
            return Optional.of(query.get());
        } catch (ReckonException e) {
            if (!String.valueOf(e.getMessage()).contains("Division by zero")) {
                throw e;
            }
            return Optional.of(new Answer(List.of(List.of("Division by zero"))));
        }
    }

    private static Answer answer(Connection duckDb, String sql) {
        try (Statement statement = duckDb.createStatement()) {
            return Results.of(statement, sql);
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }
}
