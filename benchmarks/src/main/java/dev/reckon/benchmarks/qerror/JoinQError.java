package dev.reckon.benchmarks.qerror;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckon.benchmarks.qerror.JoinGenerator.Shape;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.linked.LinkedEstimates;
import dev.reckon.optimizer.session.Session;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Generates join queries over catalogs of files, and prints the q-errors of Reckon's estimates beside those of its
 * formulas alone and of DuckDB, which gets the tables in memory so that it has its own statistics.
 */
@Command(name = "JoinQError")
public final class JoinQError implements Callable<Integer> {
    private static final int TRIES_PER_QUERY = 20;

    @Parameters(arity = "1..*", description = "Catalogs with data.")
    private List<String> catalogs = new ArrayList<>();

    @Option(names = "--queries", description = "How many of each shape; those with no rows don't count.")
    private int queries = 200;

    @Option(names = "--shapes", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Shape> shapes = List.of(Shape.INNER);

    @Option(names = "--tables", description = "The most tables in a query.")
    private int mostTables = 6;

    @Option(names = "--seed")
    private long seed = 1;

    @Mixin
    private CatalogOptions options = new CatalogOptions();

    public static void main(String[] args) {
        System.exit(new CommandLine(new JoinQError())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws SQLException, IOException {
        for (String catalog : catalogs) {
            try (Reckon reckon = options.open(catalog);
                    EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
                    Connection connection = duckDb.connect();
                    Statement statement = connection.createStatement()) {
                for (String name : reckon.catalog().tableNames()) {
                    FileTable table = (FileTable) reckon.table(name);
                    statement.execute("CREATE TABLE %s AS FROM %s"
                            .formatted(DuckDbText.identifier(name), table.duckDbScan(table.files())));
                }
                JoinGenerator generator = new JoinGenerator(reckon, duckDb, seed);
                QErrors errors = new QErrors();
                for (Shape shape : shapes) {
                    score(shape, generator, reckon, statement, errors);
                }
                System.out.println(catalog);
                errors.printSummary();
                shapes.forEach(shape -> errors.printWorst(kind(shape, "Reckon"), options.worst));
            }
        }
        return 0;
    }

    private void score(Shape shape, JoinGenerator generator, Reckon reckon, Statement duckDb, QErrors errors)
            throws SQLException, IOException {
        Session session = reckon.connect().session();
        int scored = 0;
        for (int tries = 0; scored < queries && tries < queries * TRIES_PER_QUERY; tries++) {
            JoinTree query = generator.next(shape, 2 + scored % (mostTables - 1));
            if (shape == Shape.CYCLE && query.all().noneMatch(tree -> tree.closesCycle)) {
                continue;
            }
            double rows = Double.parseDouble(lastValue(duckDb, query.countingSql()));
            if (rows > 0) {
                scored++;
                String sql = query.sql();
                double byFormula = estimate(reckon, sql, session.with(LinkedEstimates.USE_SAMPLES, false));
                errors.add(kind(shape, "Reckon"), new QErrors.Case(sql, estimate(reckon, sql, session), rows));
                errors.add(kind(shape, "without samples"), new QErrors.Case(sql, byFormula, rows));
                errors.add(kind(shape, "DuckDB"), new QErrors.Case(sql, estimate(duckDb, sql), rows));
            }
        }
    }

    private static String kind(Shape shape, String system) {
        return shape.name().toLowerCase(Locale.ROOT) + ", " + system;
    }

    private static double estimate(Reckon reckon, String sql, Session session) {
        Plan plan = reckon.plan(reckon.convert(SqlText.of(sql)), session);
        return plan.estimator().rows(plan.rel()).rows();
    }

    /** That of the highest operator that has one. */
    private static double estimate(Statement duckDb, String sql) throws SQLException, IOException {
        JsonNode node = new ObjectMapper()
                .readTree(lastValue(duckDb, "EXPLAIN (FORMAT json) " + sql))
                .path(0);
        for (; !node.isMissingNode(); node = node.path("children").path(0)) {
            double rows = node.path("extra_info").path("Estimated Cardinality").asDouble();
            if (rows > 0) {
                return rows;
            }
        }
        return 0;
    }

    private static String lastValue(Statement duckDb, String sql) throws SQLException {
        try (ResultSet result = duckDb.executeQuery(sql)) {
            result.next();
            return result.getString(result.getMetaData().getColumnCount());
        }
    }
}
