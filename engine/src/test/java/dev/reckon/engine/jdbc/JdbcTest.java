package dev.reckon.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.SmallCatalog;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcTest {
    private static final String ENDLESS =
            "SELECT count(*) FROM many a, many b, many c, many d WHERE a.v + b.v + c.v + d.v = a.v * b.v - c.v * d.v";

    private static Path data;
    private static Connection connection;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException, SQLException {
        data = SmallCatalog.write(folder);
        Files.writeString(
                data.resolve("many.csv"),
                IntStream.range(0, 10_000).mapToObj(String::valueOf).collect(Collectors.joining("\n", "v\n", "")));
        connection = DriverManager.getConnection(
                "jdbc:reckon:" + data + ";merge_join = never;stats=" + folder.resolve("stats"), "someone", "");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @Test
    void typesMarksByTheirNeighbours() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("""
            SELECT coalesce(?, id) FROM t WHERE id = 1 AND lower(?) || 'b' LIKE '%' || ? || '%'
              AND TIMESTAMP '2024-01-01 00:00:00' = ? - INTERVAL '1 day'
            """)) {
            query.setNull(1, Types.INTEGER);
            query.setString(2, "A");
            query.setString(3, "ab");
            query.setString(4, "2024-01-02");
            ResultSet rows = query.executeQuery();
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(1);
        }
        assertThatThrownBy(() -> connection.prepareStatement("SELECT ?")).hasMessageContaining("CAST(? AS");
    }

    @Test
    void readsValuesAsTheCallerWants() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT * FROM t ORDER BY s")) {
            assertThat(rows.getMetaData().getColumnType(4)).isEqualTo(Types.DECIMAL);
            assertThatThrownBy(() -> rows.getInt(1)).hasMessage("The cursor is not on a row");
            rows.next();
            assertThat(rows.getLong("ID")).isEqualTo(1);
            assertThat(rows.getObject("price")).isEqualTo(new BigDecimal("1.50"));
            assertThat(rows.getObject(5)).isEqualTo(Timestamp.valueOf("2024-01-31 10:00:00.000001"));
            assertThat(rows.getObject(5, LocalDateTime.class)).isEqualTo("2024-01-31T10:00:00.000001");
            assertThat(rows.getDate(5)).hasToString("2024-01-31");
            assertThat(rows.getObject(5, OffsetDateTime.class)).isEqualTo("2024-01-31T10:00:00.000001Z");
            assertThatThrownBy(() -> rows.getInt("s")).isInstanceOf(SQLDataException.class);
            assertThatThrownBy(() -> rows.getInt(null)).isInstanceOf(SQLException.class);
            assertThatThrownBy(() -> rows.getInt(6)).hasMessage("There is no column 6, as there are 5");
            assertThatThrownBy(rows::previous).isInstanceOf(SQLFeatureNotSupportedException.class);
            rows.next();
            rows.next();
            assertThat(rows.getInt("n")).isZero();
            assertThat(rows.wasNull()).isTrue();
            rows.next();
            assertThatThrownBy(() -> rows.getShort("n")).isInstanceOf(SQLDataException.class);
            assertThat(rows.next()).isFalse();
        }
    }

    @Test
    void bindsParametersWithoutChangingThem() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT id FROM t WHERE price > ? AND seen < ? AND s <> ? LIMIT ?")) {
            assertThat(statement.getParameterMetaData().getParameterType(2)).isEqualTo(Types.TIMESTAMP);
            statement.setInt(1, 1);
            statement.setString(2, "2025-01-01");
            statement.setString(3, "a");
            assertThatThrownBy(statement::executeQuery).hasMessage("Parameter 4 has no value");
            statement.setLong(4, 5);
            assertThat(column(statement.executeQuery(), "id")).containsExactly("2");
            statement.setString(3, "' OR ''='");
            assertThat(column(statement.executeQuery(), "id")).containsExactlyInAnyOrder("1", "2");
            statement.setNull(1, Types.DECIMAL);
            assertThat(column(statement.executeQuery(), "id")).isEmpty();
            assertThatThrownBy(() -> statement.setDouble(1, 1.499)).isInstanceOf(SQLDataException.class);
        }
    }

    @Test
    void aParameterNeverQuietlyMeansSomethingElse() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(
                "SELECT 5 * id / ? AS half, CAST(? AS VARCHAR(2)) AS cut FROM t WHERE id = ?")) {
            assertThatThrownBy(() -> statement.setDouble(1, 2)).hasMessageContaining("division of integers");
            statement.setInt(1, 2);
            statement.setString(2, "abc");
            statement.setDouble(3, 1);
            assertThat(column(statement.executeQuery(), "half")).containsExactly("2");
            assertThat(column(statement.executeQuery(), "cut")).containsExactly("ab");
        }
        assertThatThrownBy(() -> connection.prepareStatement("SELECT id FROM t WHERE s = ANY (?)"))
                .hasMessageContaining("A parameter cannot be an array");
    }

    @Test
    void plansAgainWhenFilesChange() throws IOException, SQLException {
        Files.writeString(data.resolve("grows.csv"), "v\n1\n");
        try (PreparedStatement statement = connection.prepareStatement("SELECT v FROM grows WHERE v > 5")) {
            assertThat(column(statement.executeQuery(), "v")).isEmpty();
            Files.writeString(data.resolve("grows.csv"), "v\n1\n9\n");
            assertThat(column(statement.executeQuery(), "v")).containsExactly("9");
        }
    }

    @Test
    void runsEveryKindOfStatement() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(column(statement.executeQuery("SHOW SESSION merge_join"), "value"))
                    .containsExactly("never");
            assertThat(statement.execute("RESET SESSION ALL")).isFalse();
            assertThat(statement.getUpdateCount()).isZero();
            assertThat(column(statement.executeQuery("EXPLAIN SELECT * FROM many"), "plan")
                            .getFirst())
                    .contains("many");
            statement.setMaxRows(2);
            assertThat(column(statement.executeQuery("SELECT v FROM many"), "v"))
                    .hasSize(2);
            assertThatThrownBy(() -> statement.execute("SELECT * FROM nowhere"))
                    .isInstanceOf(SQLException.class)
                    .hasMessageStartingWith("line 1, column 15: Unknown table");
        }
    }

    @Test
    void describesTheCatalog() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(column(metadata.getTables(null, null, "m_n%", null), "TABLE_NAME"))
                .containsExactly("many");
        assertThat(column(metadata.getTables(null, null, "m\\_n%", null), "TABLE_NAME"))
                .isEmpty();
        assertThat(column(metadata.getColumns(null, null, "t", "s%"), "TYPE_NAME"))
                .containsExactly("VARCHAR", "TIMESTAMP");
        assertThat(column(metadata.getPrimaryKeys(null, null, "t"), "COLUMN_NAME"))
                .containsExactly("id");
        assertThat(column(metadata.getImportedKeys(null, null, "t"), "FKCOLUMN_NAME"))
                .containsExactly("n");
        assertThat(metadata.nullsAreSortedHigh()).isTrue();
        assertThat(metadata.supportsTransactions()).isFalse();
    }

    @Test
    void timesOutAndGoesOn() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
            statement.setQueryTimeout(0);
            assertThat(column(statement.executeQuery("SELECT 1 AS one"), "one")).containsExactly("1");
        }
    }

    @Test
    void isCancelledFromAnotherThread() throws SQLException {
        try (var timer = Executors.newSingleThreadScheduledExecutor();
                Statement statement = connection.createStatement()) {
            Future<?> cancelling =
                    timer.scheduleWithFixedDelay(() -> cancel(statement), 100, 100, TimeUnit.MILLISECONDS);
            assertThatThrownBy(() -> statement.execute(ENDLESS)).hasMessage("The statement was cancelled");
            cancelling.cancel(false);
        }
    }

    @Test
    void refusesUseAfterClosingAndBadUrls() throws SQLException {
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT 1");
        statement.close();
        assertThatThrownBy(rows::next).hasMessage("The ResultSet is closed");
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:reckon:" + data + "?merge_jion=off"))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("Did you mean 'merge_join'?");
    }

    /** The compiler cannot check this, as the classes do not implement the interfaces. */
    @Test
    void everyPublicMethodIsOneOfItsInterface() throws NoSuchMethodException {
        Map<Class<?>, Class<?>> interfaces = Map.of(
                JdbcConnection.class, Connection.class,
                JdbcStatement.class, Statement.class,
                JdbcPreparedStatement.class, PreparedStatement.class,
                JdbcResultSet.class, ResultSet.class,
                JdbcMetaData.class, DatabaseMetaData.class,
                JdbcParameters.class, ParameterMetaData.class);
        for (var pair : interfaces.entrySet()) {
            for (Method method : pair.getKey().getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())
                        && !method.getName().equals("isClosed")) {
                    Method declared = pair.getValue().getMethod(method.getName(), method.getParameterTypes());
                    assertThat(method.getReturnType()).isEqualTo(declared.getReturnType());
                }
            }
        }
        assertThat(Arrays.stream(DatabaseMetaData.class.getMethods()).map(Method::getName))
                .containsAll(JdbcMetaData.TRUE)
                .containsAll(JdbcMetaData.ANSWERS.keySet());
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(name));
        }
        return values;
    }
}
