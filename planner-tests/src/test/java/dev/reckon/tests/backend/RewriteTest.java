package dev.reckon.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.text.SqlText;
import dev.reckon.testing.TestCatalog;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class RewriteTest {
    private static final TestCatalog CATALOG = new TestCatalog()
            .tableAs("orders", "SELECT range AS id, range % 3 AS \"Shop Id\", range * 2 AS total FROM range(300)")
            .table("shops", "id BIGINT, name VARCHAR", "(0, 'a'), (1, 'b'), (2, 'c')");

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    private static Rewrite rewrite(String sql) {
        try (Reckon reckon = CATALOG.open(Engine.DUCKDB)) {
            return reckon.connect().rewrite(SqlText.of(sql));
        }
    }

    @Test
    void runsOnOtherDataUnderTheSameNames() throws SQLException {
        Rewrite rewrite = rewrite(
                "SELECT name, total / 2 AS \"Half\" FROM shops s JOIN orders o ON s.id = \"Shop Id\" WHERE o.id > 5000");

        assertThat(rewrite.setup()).isNotEmpty().allMatch(setting -> setting.matches("SET \\w+ = [^;]+"));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders AS SELECT 7 AS total, 9 AS \"Shop Id\", 6000 AS id");
            statement.execute("CREATE TABLE shops AS SELECT 9 AS id, 'new' AS name");
            statement.execute(String.join(";", rewrite.setup()));
            try (ResultSet rows = statement.executeQuery(rewrite.sql())) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString("name") + rows.getString("Half")).isEqualTo("new3");
            }
        }
    }

    @Test
    void putsTheSideThatBuildsOnTheRight() {
        assertThat(rewrite("SELECT name, total FROM shops s, orders o WHERE s.id = \"Shop Id\"")
                        .sql())
                .containsSubsequence("FROM \"orders\"", "JOIN \"shops\"");
    }

    @Test
    void writesAMergedCallOnce() {
        assertThat(rewrite("SELECT max_by(id, total), max_by(\"Shop Id\", total) FROM orders")
                        .sql())
                .containsOnlyOnce("ARG_MAX_NULL");
    }
}
