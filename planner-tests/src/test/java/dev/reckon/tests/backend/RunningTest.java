package dev.reckon.tests.backend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the SQL back ends promise of a running query. */
@ExtendWith(Engines.Resolver.class)
@ParameterizedClass
@EnumSource(names = {"DUCKDB", "POSTGRES"})
class RunningTest {
    private static final TestCatalog CATALOG =
            new TestCatalog().tableAs("n", "SELECT CAST(range AS INTEGER) AS i FROM range(1000)");
    private static final String ENDLESS = "FROM n a, n b, n c, n d";

    @Parameter
    Engine engine;

    private Reckon reckon;

    @BeforeEach
    void open(Engines engines) throws IOException, SQLException {
        reckon = engines.shared(engine, CATALOG.folder());
    }

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    private Rows run(String sql, Object... parameters) {
        return reckon.backend().run(reckon.convert(SqlText.of(sql)).rel(), Arrays.asList(parameters));
    }

    @Test
    void streamsRowsBeforeTheQueryEnds() {
        try (Rows rows = run("SELECT a.i, d.i " + ENDLESS)) {
            assertThat(rows.next()).isTrue();
        }
    }

    @Test
    void stopsWhenCancelledFromAnotherThread() {
        try (Rows rows = run("SELECT SUM(a.i * b.i % (c.i + d.i + 1)) " + ENDLESS)) {
            CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(rows::cancel);
            assertThatThrownBy(rows::next).isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void neverStartsOnceCancelled() {
        try (Rows rows = run("SELECT COUNT(*) " + ENDLESS)) {
            rows.cancel();
            assertThatThrownBy(rows::next).isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void reportsAFailureAfterManyRows() {
        Rows rows = run("SELECT 1 / (a.i + b.i - 1998) FROM n a, n b");
        assertThatThrownBy(rows::toList).isInstanceOf(ReckonException.class).hasMessageContaining("zero");
    }

    @Test
    void keepsParametersAsValues() {
        List<Object> values = Arrays.asList(
                "x'); DROP TABLE n; -- \\' $1",
                -5,
                Long.MIN_VALUE,
                new BigDecimal("-1.50"),
                Double.NaN,
                LocalDate.of(1, 2, 3),
                LocalDateTime.of(2024, 2, 29, 0, 0),
                true,
                null);
        String items = List.of(
                        "VARCHAR",
                        "INTEGER",
                        "BIGINT",
                        "DECIMAL(5, 2)",
                        "DOUBLE",
                        "DATE",
                        "TIMESTAMP",
                        "BOOLEAN",
                        "DATE")
                .stream()
                .map(type -> "CAST(? AS " + type + ")")
                .collect(joining(", "));

        assertThat(run("SELECT " + items, values.toArray()).toList()).containsExactly(values);
        assertThat(Answer.of(run("SELECT i FROM n WHERE i > ? ORDER BY i LIMIT ?", 7, 2))
                        .lines())
                .containsExactly("8", "9");
        assertThatThrownBy(() -> run("SELECT i FROM n WHERE i > ?")).hasMessage("Parameter 1 has no value");
    }

    @Test
    void readsTimesThatTheLocalZoneSkips() {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            assertThat(Answer.of(run("SELECT TIMESTAMP '2021-03-14 02:30:00', DATE '1582-10-01',"
                                    + " TIMESTAMP '1500-01-01 00:00:00.5'"))
                            .lines())
                    .containsExactly("2021-03-14T02:30, 1582-10-01, 1500-01-01T00:00:00.500");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void runsAUnionOfMoreBranchesThanAnEngineNests() {
        String union = IntStream.range(0, 1100).mapToObj(i -> "SELECT " + i % 2).collect(joining(" UNION ALL "));

        assertThat(reckon.connect().query(union).toList()).hasSize(1100);
    }

    @Test
    void runsAPlanOfHundredsOfLevels() {
        String levels = IntStream.range(1, 600)
                .mapToObj(level -> ", c%d AS (SELECT i + 1 AS i FROM c%d)".formatted(level, level - 1))
                .collect(joining());
        Rows rows = run("WITH c0 AS (SELECT i FROM n WHERE i = 1)" + levels + " SELECT i FROM c599");

        assertThat(Answer.of(rows).lines()).containsExactly("600");
    }
}
