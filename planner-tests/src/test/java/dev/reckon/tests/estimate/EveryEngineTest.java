package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Client;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Result;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.testing.TestCatalog;
import dev.reckon.tests.backend.Engines;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/** Samples, probes, history and EXPLAIN ANALYZE all read rows through the engine, so each engine is tried. */
@ExtendWith(Engines.Resolver.class)
@ParameterizedClass
@FieldSource("dev.reckon.tests.backend.Engines#ALL")
class EveryEngineTest {
    /** One user in 5,000 has a score above 900, and half of all posts. */
    @AutoClose
    private static final TestCatalog TABLES = new TestCatalog()
            .tableAs("users", "SELECT i::INT id, (1000 // i)::INT score FROM range(1, 5001) t(i)")
            .tableAs("posts", "SELECT i::INT id, if(i % 2 = 0, 1, i)::INT user_id FROM range(1, 5001) t(i)");

    @Parameter
    Engine engine;

    private Client client;

    @BeforeEach
    void connect(Engines engines) throws IOException, SQLException {
        client = engines.shared(engine, TABLES.folder()).connect();
    }

    @Test
    void samplesSeeThatAFilterKeepsTheHeavyKey() {
        assertThat(top("EXPLAIN ANALYZE SELECT p.id FROM users u JOIN posts p ON user_id = u.id WHERE score > 900"))
                .contains("rows 2,501 by sample, actual 2,501");
    }

    @Test
    void probesMeasureAJoinOnExpressions() {
        client.execute("SET SESSION sample_joins = true");

        assertThat(top("EXPLAIN SELECT p.id FROM users u JOIN posts p ON user_id * 2 = u.id + 0"))
                .contains("rows 3,750 by probe");
    }

    @Test
    void historyKeepsTheRowsOfARecursiveQueryApartFromAnothers() {
        String upTo = "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < %d)"
                + " SELECT score FROM t JOIN users ON n = id";
        client.execute("SET SESSION use_history = true");

        assertThat(top("EXPLAIN ANALYZE " + upTo.formatted(7))).contains("actual 7,");
        assertThat(top("EXPLAIN " + upTo.formatted(7))).contains("rows 7 by history");
        assertThat(top("EXPLAIN " + upTo.formatted(70))).doesNotContain("rows 7 ");
    }

    @Test
    void explainAnalyzeFailsWhereTheQueryWould() {
        assertThatThrownBy(() -> top("EXPLAIN ANALYZE SELECT 1 / (id - 5) FROM users"))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("by zero");
        assertThatThrownBy(() -> top("EXPLAIN ANALYZE SELECT * FROM users WHERE id = ?"))
                .hasMessageContaining("needs a value in place of each ?");
    }

    private String top(String explain) {
        return ((Result.Explained) client.execute(explain))
                .text()
                .lines()
                .findFirst()
                .orElseThrow();
    }
}
