package dev.reckon.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.reckon.engine.Cancellation;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import dev.reckon.testing.postgres.TemporaryPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans whose sketches run in process, over enough rows for many batches. Small cases are in {@code sketches.txt}. */
@ExtendWith(Engines.Resolver.class)
class SplitPlanTest {
    private static final TestCatalog CATALOG = new TestCatalog()
            .tableAs("visits", """
                    SELECT range AS id, nullif(range % 7, 0) AS site, 'user ' || range * 31 % 9001 AS visitor,
                      [NULL, '', 'a', 'a long name of a page'][range % 4 + 1] AS page,
                      [0.0::DOUBLE, -0.0::DOUBLE, 'NaN'::DOUBLE, NULL][range % 5 + 1] AS score,
                      (range % 3)::DECIMAL(30, 1) AS wide, range % 11 < 5 AS mobile
                    FROM range(20000)""")
            .table("sites", "site BIGINT, kind VARCHAR", "(1, 'a'), (2, 'a'), (2, 'a'), (3, 'b'), (9, 'b')");
    private static final String JOINED =
            "SELECT kind, DISTINCTCOUNTHLL(visitor) FROM visits JOIN sites USING (site) WHERE mobile GROUP BY kind";

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"page, score", "site, wide, mobile", "id / 3"})
    void vectorsGroupAsDuckDbDoes(String keys) {
        String others = "COUNT(*), SUM(id) FILTER (WHERE site > 2), last_with_time(visitor, id), COUNT(DISTINCT page),"
                + " max_by(id, ROW(site, id)), max_by(CASE WHEN mobile THEN ROW(site, page) END, id)";
        CATALOG.query(
                        "SELECT theta_estimate(theta_sketch(visitor) FILTER (WHERE mobile)), tuple_sum(tuple_sketch(visitor, site)), %s FROM visits GROUP BY %s"
                                .formatted(others, keys))
                .assertSameRowsAs(CATALOG.asWritten(
                        "SELECT COUNT(DISTINCT visitor) FILTER (WHERE mobile), CAST(COALESCE(SUM(site), 0) AS BIGINT), %s FROM visits GROUP BY %s"
                                .formatted(others, keys)));
    }

    @Test
    void everyEngineAndPlanGivesTheSameEstimates(Engines engines) throws IOException, SQLException {
        String direct = """
                SELECT theta_estimate(theta_sketch(visitor, 256)), hll_estimate(hll_sketch(visitor, 8)),
                  cpc_estimate(cpc_sketch(visitor, 8)), tuple_sum(tuple_sketch(visitor, 1, 256)) FROM visits""";
        String merged = """
                SELECT theta_estimate(theta_merge(a, 256)), hll_estimate(hll_merge(b, 8)),
                  cpc_estimate(cpc_merge(c, 8)), tuple_sum(tuple_merge(d, 256))
                FROM (SELECT theta_sketch(visitor) a, hll_sketch(visitor) b, cpc_sketch(visitor) c,
                  tuple_sketch(visitor, 1) d FROM visits GROUP BY site)""";
        Answer expected = CATALOG.asWritten(direct);
        for (int column = 0; column < 4; column++) {
            assertThat((Long) expected.rows().getFirst().get(column))
                    .isCloseTo(column < 3 ? 9001 : 20_000, withinPercentage(15));
        }
        for (Engine engine : Engines.ALL) {
            Reckon reckon = engines.shared(engine, CATALOG.folder());
            for (Session session : Engines.sessions(engine)) {
                Engines.optimized(reckon, direct, session).assertSameRowsAs(expected);
                Engines.optimized(reckon, merged, session).assertSameRowsAs(expected);
                Engines.optimized(reckon, JOINED, session).assertSameRowsAs(CATALOG.asWritten(JOINED));
            }
        }
    }

    @Test
    void aDatabasesCollationHoldsAboveTheLine(Engines engines) throws IOException, SQLException {
        String server = engines.postgres().newSchema();
        TemporaryPostgres.execute(
                server, "CREATE DATABASE english TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'");
        String url = server.replace("/postgres?", "/english?").replaceFirst("&currentSchema=.*", "");
        TemporaryPostgres.execute(
                url,
                "CREATE TABLE t AS SELECT * FROM (VALUES ('a', 1), ('B', 1), ('é', 1), ('z', 1), ('z', 2), (NULL, 3)) t (s, k)");
        try (Reckon reckon = Reckon.open(url, engines.settings())) {
            assertThat(Answer.of(
                                    reckon.connect()
                                            .query(
                                                    "SELECT s, DISTINCTCOUNTHLL(k) AS n FROM t GROUP BY s ORDER BY n DESC, s LIMIT 4"))
                            .lines())
                    .containsExactly("z, 2", "a, 1", "B, 1", "é, 1");
            assertThatThrownBy(() -> reckon.connect()
                            .query("SELECT MIN(s), hll_sketch(k) FROM t")
                            .toList())
                    .hasMessageContaining("collation");
        }
    }

    @Test
    void sizesKeepCallsApart() {
        List<Object> row = CATALOG.query(
                        "SELECT theta_estimate(theta_sketch(id, 16)), theta_estimate(theta_sketch(id, 32768)) FROM visits")
                .rows()
                .getFirst();
        assertThat(row.get(1)).isEqualTo(20_000L).isNotEqualTo(row.get(0));
    }

    @Test
    void storedSketchesAreMerged() {
        try (Reckon reckon = CATALOG.open(Engine.DUCKDB)) {
            reckon.connect()
                    .execute(
                            "CREATE TABLE daily AS SELECT site, theta_sketch(visitor) AS visitors FROM visits GROUP BY site");
            assertThat(Answer.of(reckon.connect().query("SELECT DISTINCTCOUNTTHETASKETCH(visitors) FROM daily"))
                            .lines())
                    .containsExactly("9001");
        }
    }

    @Test
    void parametersReachBothSides() {
        try (Reckon reckon = CATALOG.open(Engine.DUCKDB)) {
            Rows rows = reckon.connect()
                    .prepare(SqlText.of("SELECT kll_quantile(kll_sketch(id), ?) FROM visits WHERE id < ?"))
                    .run(List.of(0.5, 100L), new Cancellation())
                    .rows();
            assertThat(Answer.of(rows).lines()).containsExactly("49");
        }
    }

    @Test
    void explainShowsTheLine() {
        var plan = CATALOG.plan(JOINED, Session.defaults());
        assertThat(plan.explanation(ExplainOptions.PLAIN)
                        .root()
                        .all()
                        .filter(node -> node.details().containsKey("engine"))
                        .map(node -> node.details().get("engine")))
                .containsExactly("in process, as duckdb lacks the function hll_estimate", "duckdb, from here down");
        assertThat(plan.explain(ExplainFormat.TEXT))
                .containsSubsequence("Aggregate hll_sketch(", "engine: duckdb", "Scan visits");
        assertThat(CATALOG.plan("SELECT COUNT(*) FROM visits", Session.defaults())
                        .explain(ExplainFormat.TEXT))
                .doesNotContain("engine:");
    }

    @Test
    void thereIsNoSqlToRewriteTo() {
        try (Reckon reckon = CATALOG.open(Engine.DUCKDB)) {
            assertThatThrownBy(() -> reckon.connect().rewrite(SqlText.of(JOINED)))
                    .isInstanceOf(ReckonException.class)
                    .hasMessageContaining("No SQL for duckdb")
                    .hasMessageContaining("hll_estimate");
        }
    }

    @Test
    void theBackEndsErrorsComeThrough() {
        assertThatThrownBy(() -> CATALOG.query("SELECT hll_sketch(id / (19000 - id)) FROM visits"))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("zero");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hll_sketch(n)", "hll_merge(CASE WHEN n < 0 THEN x'00' END)"})
    @Timeout(60)
    void cancellingStopsTheBackEnd(String call) {
        try (Reckon reckon = CATALOG.open(Engine.DUCKDB);
                Rows rows = reckon.backend()
                        .run(CATALOG.convert(
                                "SELECT %s FROM (SELECT MAX(a.id * b.id + c.id) AS n FROM visits a, visits b, visits c)"
                                        .formatted(call)))) {
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(rows::cancel);
            assertThatThrownBy(rows::next).isInstanceOf(CancellationException.class);
        }
    }
}
