package dev.reckon.tests.physical;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The in-process engine's own operators and functions, against DuckDB's. */
class InProcessEngineTest {
    private static InProcess engine;

    @BeforeAll
    static void open() {
        engine = new InProcess();
        engine.tables
                .table("t", "id INTEGER, k INTEGER, d DECIMAL(6, 2), f DOUBLE, s VARCHAR, ts TIMESTAMP", """
                        (1, 1, 2.50, 0.0, 'a', '2024-01-31 23:59:59.999999'),
                        (2, 1, -2.50, -0.0, '\uD83D\uDE00b', '1969-12-31 00:00:00.000001'),
                        (3, 2, NULL, 'NaN', '\uFFFD', NULL),
                        (4, NULL, 0.05, 2.5, '', '2024-02-29 12:00:00'),
                        (5, 4, 2.50, NULL, NULL, '2021-01-03 00:00:00'),
                        (6, NULL, 100.00, 'NaN', 'a%b', '2000-01-01 00:00:00'),
                        (7, 7, 1.25, 1e20, 'a', '2024-02-29 12:00:00')
                        """)
                .tableAs("numbers", "SELECT range AS n FROM range(40000)");
        engine.execute("CREATE TABLE buckets WITH (bucketed_by = 'n', bucket_count = 4, sorted_by = 'n')"
                + " AS SELECT * FROM numbers");
    }

    @AfterAll
    static void close() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM t GROUP BY f",
                "SELECT count(DISTINCT f), max(f), min(s), max(s), min(ts) FROM t",
                "SELECT id, f > 1e300, f = 0, s < '\uFFFD', s BETWEEN 'a' AND '\uFFFF', s IN ('\uFFFD', '\uD83D\uDE00b', 'a') FROM t",
                "SELECT count(*) FROM (SELECT f FROM t UNION SELECT k FROM t)",
                "SELECT k FROM t INTERSECT ALL SELECT k FROM t WHERE id > 1",
                "SELECT k FROM t EXCEPT ALL SELECT k FROM t WHERE id > 4",
                "SELECT k FROM t EXCEPT SELECT d FROM t",
                "SELECT a.id, b.id FROM t a JOIN t b ON a.k = b.d * 2 - 1 OR a.f = b.k",
                "SELECT -7 / k, -7 % k, d * d, d / 3, d % 2, round(d), round(d, 1), CAST(d AS INTEGER), ceil(d), abs(d) FROM t",
                "SELECT CAST(f AS VARCHAR), CAST(d AS VARCHAR), CAST(ts AS VARCHAR), TRY_CAST(f AS INTEGER) FROM t",
                "SELECT length(s), substring(s FROM 2), substring(s FROM 0 FOR 2), position('b' IN s), left(s, -1), right(s, 1) FROM t",
                "SELECT s LIKE '_b', s LIKE '%a%%', s LIKE 'a!%_' ESCAPE '!', s ILIKE 'A', s LIKE s, s SIMILAR TO '[[:alpha:]].?' FROM t",
                "SELECT upper(s), trim(BOTH 'a' FROM s), replace(s, 'a', 'xy'), s || k, sqrt(k), power(d, 2), sign(d) FROM t",
                "SELECT ts + INTERVAL '1' MONTH, ts - INTERVAL '36' HOUR, CAST(ts AS DATE) + k, CAST(ts AS DATE) - DATE '2000-01-01' FROM t",
                "SELECT extract(DOW FROM ts), extract(WEEK FROM ts), extract(MICROSECOND FROM ts), floor(ts TO WEEK), ceil(ts TO QUARTER) FROM t",
                "SELECT timestampdiff(MONTH, ts, TIMESTAMP '2024-03-15 00:00:00'), timestampadd(DAY, k, ts), ts > DATE '2024-02-29' FROM t",
                "SELECT greatest(k, d), least(k, d), nullif(k, 1), coalesce(k, d, 0), (k, d) = (2, 3) FROM t",
                "SELECT k, grouping(k, s), count(*), sum(d) FROM t GROUP BY CUBE (k, s)",
                "SELECT stddev_samp(d), var_pop(k), covar_pop(k, d), bit_or(k), bool_and(k > 0), count(k, d), avg(k) FROM t",
                "SELECT array_agg(k ORDER BY id), mode(k), max_by(k, id, 3), min_by(d, id - 3) FROM t",
                "SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM t WINDOW w AS (ORDER BY f DESC)",
                "SELECT id, ntile(3) OVER w, lag(k, 2, 0) OVER w, lead(k) IGNORE NULLS OVER w, nth_value(k, 2) OVER w FROM t WINDOW w AS (ORDER BY id)",
                "SELECT id, sum(d) OVER (ORDER BY k), count(*) OVER (PARTITION BY f), last_value(k) OVER (ORDER BY k NULLS FIRST) FROM t",
                "SELECT id, sum(id) OVER (ORDER BY k DESC RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING) FROM t",
                "SELECT id, count(*) OVER (ORDER BY ts RANGE INTERVAL '30' DAY PRECEDING) FROM t",
                "SELECT id, min(k) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING) FROM t",
                "SELECT id, sum(id) OVER (ORDER BY k RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM t",
                "SELECT id, k > ALL (SELECT k FROM t b WHERE b.id < a.id), k IN (SELECT k + 1 FROM t) FROM t a",
                "SELECT id FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.id > (SELECT min(id) FROM t c WHERE c.s = a.s))",
                "SELECT a.id, x.id FROM t a LEFT JOIN LATERAL (SELECT id FROM t b WHERE b.k > a.k ORDER BY id LIMIT 2) x ON true",
                "WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT k FROM r JOIN t ON t.id = r.n + 2) SELECT * FROM r",
                "SELECT id, x, place FROM t, UNNEST(ARRAY[k, id]) WITH ORDINALITY AS u(x, place)",
            })
    void agreesWithDuckDb(String sql) {
        engine.asWritten(sql).assertSameRowsAs(engine.tables.asWritten(sql));
        engine.assertRight(sql, "workers=2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 2147483647 + k FROM t",
                "SELECT n * 4611686018427387904 FROM buckets",
                "SELECT f / 0 FROM t",
                "SELECT CAST(d AS DECIMAL(3, 2)) FROM t",
                "SELECT CAST(s AS INTEGER) FROM t",
                "SELECT (SELECT k FROM t) FROM t",
                "SELECT sum(1 / (n - 39999)) FROM buckets",
            })
    void failsWithAMessage(String sql) {
        assertThatThrownBy(() -> engine.asWritten(sql)).isInstanceOf(ReckonException.class);
        assertThatThrownBy(() -> engine.run(engine.plan(sql, "").rel())).isInstanceOf(ReckonException.class);
    }

    @Test
    void orderedAggregatesAndRowComparisons() {
        String aggregates = """
                SELECT string_agg(s, '-' ORDER BY id DESC) FILTER (WHERE id > 3),
                       percentile_cont(0.25) WITHIN GROUP (ORDER BY CAST(id AS DOUBLE)),
                       percentile_disc(0.5) WITHIN GROUP (ORDER BY d)
                FROM t""";
        assertThat(engine.asWritten(aggregates).lines()).containsExactly("a-a%b-, 2.5, 1.25");
        assertThat(engine.asWritten("SELECT (k, d) < (2, 3) FROM t WHERE id < 6 ORDER BY id")
                        .lines())
                .containsExactly("true", "true", "NULL", "NULL", "false");
    }

    @Test
    void limitStopsTheBucketsThatWouldRunForLong() {
        assertThat(engine.run(engine.plan("SELECT a.n FROM buckets a, numbers b, numbers c LIMIT 3", "")
                                .rel())
                        .rows())
                .hasSize(3);
    }

    @Test
    void anotherThreadCancels() {
        String endless =
                "SELECT 0 UNION ALL SELECT count(*) FROM buckets a, numbers b, numbers c WHERE a.n + b.n < c.n";
        try (Rows rows = engine.reckon.backend().run(engine.plan(endless, "").rel())) {
            assertThat(rows.next()).isTrue();
            CompletableFuture<Void> cancelling = CompletableFuture.runAsync(rows::cancel);
            assertThatThrownBy(rows::next).isInstanceOf(CancellationException.class);
            cancelling.join();
        }
    }
}
