package dev.reckon.engine;

import static dev.reckon.engine.SmallCatalog.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientTest {
    @TempDir
    static Path folder;

    private static Reckon reckon;

    @BeforeAll
    static void open() throws IOException {
        Path config = Files.writeString(
                folder.resolve("config"), "\uFEFF# Mine\r\n\r\nMerge_Join : 'FORCE'  # why\r\nstats=kept\r\n");
        reckon = Reckon.open(SmallCatalog.write(folder).toString(), new Settings().configFile(config));
    }

    @AfterAll
    static void close() {
        reckon.close();
    }

    @Test
    void eachClientStartsFromAndResetsToTheConfigFile() {
        Client client = reckon.connect();
        client.execute("SET SESSION merge_join = 'never'");
        assertThat(answer(client, "SHOW SESSION merge_join")).startsWith("merge_join never force");
        assertThat(answer(reckon.connect(), "SHOW SESSION")).contains("merge_join force force");
        client.execute("reset session MERGE_JOIN;");
        assertThat(client.session().settings()).containsEntry("merge_join", "force");
    }

    @Test
    void plansALongJoinForAThreadWithASmallStack() throws Exception {
        Query query = reckon.convert(SqlText.of(IntStream.range(1, 200)
                .mapToObj(n -> " LEFT JOIN t t%d ON t%1$d.id = t%d.n".formatted(n, n - 1))
                .collect(Collectors.joining("", "SELECT t199.s FROM t t0", ""))));
        FutureTask<Plan> plan = new FutureTask<>(() -> reckon.plan(query, Session.defaults()));

        Thread.ofPlatform().stackSize(1).start(plan);

        assertThat(plan.get().rel().getRowType()).isEqualTo(query.rel().getRowType());
    }

    @Test
    void describesAndAnalyzesTables() {
        Client client = reckon.connect();
        assertThat(answer(client, "SHOW TABLES")).isEqualTo("t");
        assertThat(answer(client, "DESCRIBE T")).startsWith("id INTEGER; n INTEGER; s VARCHAR");
        assertThat(((Result.Done) client.execute("ANALYZE t")).message()).startsWith("t: 4 rows");
        assertThat(answer(client, "SHOW STATS FOR t")).contains("price");
        assertThat(folder.resolve("kept")).isNotEmptyDirectory();
    }

    @Test
    void explainsInTheFormatThatIsAskedFor() {
        Client client = reckon.connect();
        assertThat(((Result.Explained) client.execute("EXPLAIN (VERBOSE, FORMAT JSON) SELECT id FROM t")).text())
                .contains("\"planning_ms\"");
        assertThat(((Result.Explained) client.execute("EXPLAIN (SELECT id FROM t)")).text())
                .doesNotStartWith("{");
    }

    @Test
    void rewritesWithoutFactsFromTheData() {
        assertThat(reckon.connect()
                        .rewrite(SqlText.of("SELECT id FROM t WHERE id > 77"))
                        .sql())
                .contains("> 77");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SET SESSION merge_jion = off     | column 13: Unknown session property 'merge_jion'. Did you mean 'merge_join'?
            SET merge_join TO forced         | not 'forced'. Did you mean 'force'?
            SET SESSION merge_join           | column 23: Expected '=' but found the end
            EXPLAIN (FAST) SELECT 1          | column 10: Expected ANALYZE, VERBOSE, TRACE or FORMAT but found 'FAST'
            EXPLAIN VERBOSE SELECT x FROM t  | column 24: Unknown column 'x'
            EXPLAIN                          | column 8: Expected a query but found the end
            SHOW STATS FOR u                 | column 16: Unknown table 'u'
            DELETE FROM t                    | column 1: Expected a query
            SELECT id FROM t WHERE id = ?    | The query has 1 ? marks, but 0 values were given
            """)
    void refusesBadStatements(String sql, String message) {
        assertThatThrownBy(() -> reckon.connect().execute(sql)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            merge_jion = off | bad, line 2: Unknown session property 'merge_jion'
            merge_join off   | bad, line 2: Expected name = value
            engine = duck    | bad, line 2: Unknown engine 'duck'. Did you mean 'duckdb'?
            """)
    void namesTheLineOfABadConfigFile(String line, String message) throws IOException {
        Path config = Files.writeString(folder.resolve("bad"), "stats = kept\n" + line);
        assertThatThrownBy(() -> Reckon.open(reckon.catalog().location(), new Settings().configFile(config)))
                .hasMessageContaining(message);
    }
}
