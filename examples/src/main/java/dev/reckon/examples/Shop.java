package dev.reckon.examples;

import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.TableStatistics;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.RelConversionException;
import org.apache.calcite.tools.RelRunner;
import org.apache.calcite.tools.ValidationException;

/** A stand-in for an engine: Calcite's JDBC adapter over a small H2 database. Only its statistics know of Reckon. */
final class Shop implements AutoCloseable {
    private static final String URL = "jdbc:h2:mem:shop";
    private static final Map<String, Integer> ROWS = Map.of("REGIONS", 4, "CUSTOMERS", 200, "ORDERS", 5_000);

    private final Connection database = DriverManager.getConnection(URL);
    private final CalciteConnection calcite =
            DriverManager.getConnection("jdbc:calcite:").unwrap(CalciteConnection.class);
    private final SchemaPlus schema;

    Shop() throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute("""
                    CREATE TABLE regions AS SELECT x AS id, 'region ' || x AS name FROM system_range(1, 4);
                    CREATE TABLE customers AS SELECT x AS id, 1 + x % 4 AS region FROM system_range(1, 200);
                    CREATE TABLE orders AS SELECT x AS id, 1 + x % 250 AS customer, x % 97 AS total FROM system_range(1, 5000)
                    """);
        }
        SchemaPlus root = calcite.getRootSchema();
        schema = root.add(
                "SHOP", JdbcSchema.create(root, "SHOP", JdbcSchema.dataSource(URL, null, null, null), null, "PUBLIC"));
    }

    /** The least that a provider can give: row counts. The adapter's own {@code Statistic} has none. */
    StatisticsProvider statistics() {
        return request ->
                Optional.ofNullable(ROWS.get(request.table().parts().getLast())).map(TableStatistics::declared);
    }

    RelNode convert(String sql) throws SqlParseException, ValidationException, RelConversionException {
        Planner planner = Frameworks.getPlanner(
                Frameworks.newConfigBuilder().defaultSchema(schema).build());
        return planner.rel(planner.validate(planner.parse(sql))).project();
    }

    RelNode plan(RelNode query, Program program) {
        return program.run(
                query.getCluster().getPlanner(),
                query,
                query.getTraitSet().replace(EnumerableConvention.INSTANCE),
                List.of(),
                List.of());
    }

    List<String> run(RelNode plan) throws SQLException {
        try (PreparedStatement statement = calcite.unwrap(RelRunner.class).prepareStatement(plan)) {
            return lines(statement);
        }
    }

    /** The rows that H2 itself gives. */
    List<String> runDirectly(String sql) throws SQLException {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            return lines(statement);
        }
    }

    private static List<String> lines(PreparedStatement statement) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner(", ");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    line.add(rows.getString(column));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }

    @Override
    public void close() throws SQLException {
        try (database;
                calcite;
                Statement statement = database.createStatement()) {
            statement.execute("DROP ALL OBJECTS");
        }
    }
}
