package dev.reckon.tests.backend;

import static dev.reckon.testing.postgres.TemporaryPostgres.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.analyze.AnalyzedTable;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Engines.Resolver.class)
class PostgresTest {
    private Engines engines;
    private String url;

    @BeforeEach
    void makeSchema(Engines all) throws IOException, SQLException {
        engines = all;
        url = engines.postgres().newSchema();
    }

    private Reckon open(String script) throws SQLException {
        execute(url, script);
        return Reckon.open(url, engines.settings());
    }

    private static List<String> lines(Reckon reckon, String sql) {
        return Answer.of(reckon.connect().query(sql)).lines();
    }

    @Test
    void readsTablesViewsAndKeys() throws SQLException {
        try (Reckon reckon = open("""
                CREATE DOMAIN price AS NUMERIC(7, 2);
                CREATE TABLE "Sh""ops" (id INT PRIMARY KEY, gone INT, code TEXT, UNIQUE (code, id));
                ALTER TABLE "Sh""ops" DROP COLUMN gone;
                CREATE TABLE sales (shop INT REFERENCES "Sh""ops", paid price) PARTITION BY LIST (shop);
                CREATE TABLE rest PARTITION OF sales DEFAULT;
                CREATE VIEW totals AS SELECT COUNT(*) AS n FROM sales;
                INSERT INTO "Sh""ops" VALUES (1, 'a'); INSERT INTO sales VALUES (1, 2.5), (NULL, 1)
                """)) {
            assertThat(reckon.catalog().tableNames()).containsExactly("Sh\"ops", "rest", "sales", "totals");
            assertThat(reckon.table("sh\"ops").declaredKeys().unique())
                    .containsExactly(List.of("id"), List.of("code", "id"));
            assertThat(reckon.table("sales").declaredKeys().foreign())
                    .containsExactly(new DeclaredKeys.ForeignKey(List.of("shop"), "Sh\"ops", List.of("id")));
            assertThat(reckon.table("sales").columns().getLast().type()).hasToString("DECIMAL(7, 2)");
            assertThat(reckon.analyze(List.of("sales", "totals"), false))
                    .extracting(AnalyzedTable::rows)
                    .containsExactly(2L, 1L);
            assertThat(lines(reckon, "SELECT code, paid, n FROM sales JOIN \"Sh\"\"ops\" ON id = shop, totals"))
                    .containsExactly("a, 2.5, 2");
        }
    }

    @Test
    void aSubqueryTellsApartOuterValuesThatAreEqual() throws SQLException {
        try (Reckon reckon = open("""
                CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
                CREATE TABLE t (s TEXT COLLATE blind, n NUMERIC, f FLOAT8);
                INSERT INTO t VALUES ('a', 1.0, '0'), ('A', 1.00, '-0');
                CREATE TABLE u AS SELECT 1 AS k
                """)) {
            String query = "SELECT (SELECT MAX(CAST(t.%s AS VARCHAR) || k) FROM u) FROM t";
            assertThat(lines(reckon, query.formatted("s"))).containsExactlyInAnyOrder("a1", "A1");
            assertThat(lines(reckon, query.formatted("n"))).containsExactlyInAnyOrder("1.01", "1.001");
            assertThat(lines(reckon, query.formatted("f"))).containsExactlyInAnyOrder("01", "-01");
        }
    }

    @Test
    void aDecimalMayBeNaN() throws SQLException {
        try (Reckon reckon = open("CREATE TABLE t (k INT, v NUMERIC(5, 2)); INSERT INTO t VALUES (1, 7), (2, 'NaN')")) {
            assertThat(lines(reckon, "SELECT k FROM t WHERE v % 5 > 10")).containsExactly("2");
            assertThat(lines(reckon, "SELECT k FROM t WHERE v > 5 AND -v > 0")).containsExactly("2");
        }
    }

    @Test
    void keepsTheDatabasesOwnTypes() throws SQLException {
        try (Reckon reckon = open("""
                CREATE TYPE mood AS ENUM ('sad', 'ok', 'happy');
                CREATE TABLE t (n NUMERIC, m mood, id UUID, at TIMESTAMPTZ, until DATE, c CHAR(3), j JSONB, b BYTEA);
                INSERT INTO t VALUES
                  (1.000000000000000000001, 'happy', '00000000-0000-0000-0000-000000000001', '2020-01-01 12:00+02',
                   'infinity', 'a', '{"k": 1}', '\\x00ff'),
                  (1e40, 'sad', NULL, NULL, '0044-03-15 BC', NULL, NULL, NULL)
                """)) {
            assertThat(lines(reckon, "SELECT * FROM t ORDER BY m"))
                    .containsExactly(
                            "1" + "0".repeat(40) + ", sad, NULL, NULL, -0043-03-15, NULL, NULL, NULL",
                            "1.000000000000000000001, happy, 00000000-0000-0000-0000-000000000001, 2020-01-01T10:00,"
                                    + " +999999999-12-31, a  , {\"k\": 1}, x'00ff'");
            assertThat(lines(
                            reckon,
                            "SELECT n * n - 1, COALESCE(n, 0) FROM t WHERE n > 1 AND n < 2 AND m > 'ok' AND c = 'a '"))
                    .containsExactly("0.000000000000000000002000000000000000000001, 1.000000000000000000001");
            assertThat(lines(
                            reckon,
                            "SELECT m FROM t WHERE n BETWEEN 1.0000000000000000000001 AND 1.00000000000000000001"))
                    .containsExactly("happy");
            assertThat(lines(reckon, "SELECT m FROM t WHERE id = '00000000-0000-0000-0000-000000000001'"))
                    .containsExactly("happy");
            assertThat(lines(reckon, "SELECT m FROM t WHERE m BETWEEN 'sad' AND 'happy' AND m IN ('sad', 'ok')"))
                    .containsExactly("sad");
            assertThat(reckon.analyze(List.of(), false).getFirst().rows()).isEqualTo(2);
        }
    }

    @Test
    void castsTheDatabasesOwnTypesToText() throws SQLException {
        try (Reckon reckon = open("""
                CREATE TYPE size AS ENUM ('small', 'large'); CREATE TABLE t (s size, j JSONB, c CHAR(3));
                INSERT INTO t VALUES ('small', '[1]', 'a'), ('large', '[2]', 'b'), (NULL, NULL, NULL)
                """)) {
            assertThat(lines(reckon, "SELECT s::text AS x FROM t GROUP BY s::text ORDER BY 1"))
                    .containsExactly("large", "small", "NULL");
            assertThat(lines(reckon, "SELECT CAST(c AS VARCHAR) FROM t WHERE j::text LIKE '%2%'"))
                    .containsExactly("b");
            assertThat(lines(reckon, "SELECT count(*) FROM t a JOIN t b ON a.s::text > b.c::text"))
                    .containsExactly("4");
        }
    }

    @Test
    void takesNoFactFromStatistics() throws SQLException {
        try (Reckon reckon = open("CREATE TABLE t AS SELECT generate_series(1, 1000) AS k")) {
            String outside = "SELECT k FROM t WHERE k > 5000 OR k IS NULL";
            assertThat(lines(reckon, outside)).isEmpty();
            execute(url, "INSERT INTO t VALUES (6000), (NULL)");
            assertThat(lines(reckon, outside)).containsExactlyInAnyOrder("6000", "NULL");
            assertThat(lines(reckon, "SELECT COUNT(*), MAX(k) FROM t")).containsExactly("1002, 6000");
        }
    }

    @Test
    void trustsNoKeyThatChildTablesCanBreak() throws SQLException {
        try (Reckon reckon = open("""
                CREATE TABLE parent (k INT PRIMARY KEY); CREATE TABLE child () INHERITS (parent);
                INSERT INTO parent VALUES (1); INSERT INTO child VALUES (1)
                """)) {
            assertThat(lines(reckon, "SELECT DISTINCT k FROM parent")).containsExactly("1");
        }
    }

    @Test
    void needsOnlyTheRightToReadAndStoresNoPassword(@TempDir Path statistics) throws IOException, SQLException {
        String schema = url.substring(url.lastIndexOf('=') + 1);
        execute(url, """
                CREATE TABLE a AS SELECT 1 AS k, 2 AS secret; CREATE TABLE b AS SELECT 1 AS k; CREATE TABLE hidden ();
                CREATE USER reader PASSWORD 'open sesame'; GRANT USAGE ON SCHEMA %s TO reader;
                GRANT SELECT (k) ON a TO reader; GRANT SELECT ON b TO reader
                """.formatted(schema));
        String readers = engines.postgres().url("reader", "open%20sesame") + "&currentSchema=" + schema;

        try (Reckon reckon = Reckon.open(readers, engines.settings().statisticsFolder(statistics))) {
            assertThat(reckon.catalog().tableNames()).containsExactly("a", "b");
            assertThat(lines(reckon, "SELECT * FROM a JOIN b USING (k)")).containsExactly("1");
            assertThat(reckon.catalog().location()).doesNotContain("sesame");
        }
        try (Stream<Path> stored = Files.walk(statistics)) {
            List<Path> files = stored.filter(Files::isRegularFile).toList();
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file + Files.readString(file, StandardCharsets.ISO_8859_1))
                            .doesNotContain("sesame"));
        }
    }

    @Test
    void takesTheLoginThatAJdbcToolGives(@TempDir Path statistics) throws IOException, SQLException {
        execute(url, "CREATE USER guest PASSWORD 'a;b&c +%'");
        String address = "jdbc:reckon:" + url.substring(0, url.indexOf('?')) + ";stats=" + statistics;

        try (Connection connection = DriverManager.getConnection(address, "guest", "a;b&c +%");
                ResultSet rows = connection.createStatement().executeQuery("SELECT 1")) {
            assertThat(rows.next()).isTrue();
            assertThat(connection.getMetaData().getURL()).endsWith("?user=guest");
        }
    }

    @Test
    void showsNoPasswordInAnError() throws IOException {
        String wrong = engines.postgres().url("owner", "sesame");
        List<String> urls = List.of(
                wrong,
                wrong + "%zz",
                wrong.replace("/postgres?", "?"),
                wrong.replace("?", ";"),
                wrong.replace("//", "//owner:sesame@"));
        for (String bad : urls) {
            assertThatThrownBy(() -> {
                        try (Reckon reckon = Reckon.open(bad, engines.settings())) {
                            reckon.catalog().tableNames();
                        }
                    })
                    .isInstanceOf(ReckonException.class)
                    .satisfies(error ->
                            assertThat(Throwables.getStackTraceAsString(error)).doesNotContain("sesame"));
        }
    }

    @Test
    void writesNothingEvenThroughAView() throws SQLException {
        try (Reckon reckon = open("CREATE SEQUENCE counter; CREATE VIEW next AS SELECT nextval('counter') AS n")) {
            assertThatThrownBy(() -> lines(reckon, "SELECT n FROM \"next\"")).hasMessageContaining("read-only");
        }
    }

    @Test
    void reachesAFewRowsThroughAnIndex() throws SQLException {
        try (Reckon reckon =
                open("CREATE TABLE few AS SELECT 5 AS k; CREATE TABLE many AS SELECT generate_series(1, 9999) AS k")) {
            SqlText query = SqlText.of("SELECT few.k FROM many JOIN few ON few.k = many.k");
            Supplier<String> plan =
                    () -> reckon.plan(reckon.convert(query), Session.defaults()).explain(ExplainFormat.TEXT);

            assertThat(plan.get()).doesNotContain("LookupJoin");
            execute(url, "CREATE INDEX ON many (k)");
            assertThat(plan.get()).contains("LookupJoin");
            assertThat(lines(reckon, query.sql())).containsExactly("5");
            assertThat(lines(reckon, "SELECT f.k, m.k FROM few f LEFT JOIN many m ON f.k = m.k AND m.k + f.k > 10"))
                    .containsExactly("5, NULL");
        }
    }

    @Test
    void rewritesToSqlThatKeepsTheJoinOrder() throws SQLException {
        try (Reckon reckon = open("CREATE TABLE t AS SELECT generate_series(1, 9) AS k")) {
            Rewrite rewrite = reckon.connect().rewrite(SqlText.of("SELECT a.k FROM t a, t b WHERE a.k = b.k"));

            assertThat(rewrite.setup()).contains("SET join_collapse_limit = 1");
            assertThat(rewrite.sql()).contains("JOIN \"t\"");
            execute(url, String.join(";", rewrite.setup()) + ";" + rewrite.sql());
        }
    }
}
