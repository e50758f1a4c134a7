package dev.reckon.tests.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Client;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Result;
import dev.reckon.engine.Settings;
import dev.reckon.engine.analyze.AnalyzedTable;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.testing.Answer;
import dev.reckon.tests.backend.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Names and partition values are text, whatever they hold, on every back end. */
@ExtendWith(Engines.Resolver.class)
class OddNamesTest {
    private static final List<String> NAMES = List.of(
            "a b",
            "it's",
            "say \"hi\"",
            "a.b",
            "x*[0]{1,2}",
            "why?",
            "50%25",
            "back\\slash",
            "a`b;--",
            "$1 {0}",
            "select",
            "Größe",
            "订单😀");

    @TempDir
    static Path folder;

    /** Each name is that of a file, of its column, and of its value. The table {@code x0} is what a wildcard would match. */
    @BeforeAll
    static void write() throws IOException {
        for (String name : NAMES) {
            Files.writeString(folder.resolve(name + ".csv"), "id,%1$s\n1,%1$s\n2,\n".formatted(quoted(name)));
        }
        Files.writeString(folder.resolve("x01.csv"), "id\n9\n");
        Files.writeString(folder.resolve("whyx.csv"), "id\n9\n");
    }

    static List<Engine> engines() {
        return Engines.ALL;
    }

    @ParameterizedTest
    @MethodSource("engines")
    void namesTablesAndColumns(Engine engine, Engines engines) throws IOException, SQLException {
        Reckon reckon = engines.shared(engine, folder);
        String sql = NAMES.stream()
                .map(name -> "SELECT %1$s.%1$s FROM %1$s JOIN (SELECT %1$s FROM %1$s) w USING (%1$s) WHERE id = 1"
                        .formatted(quoted(name)))
                .collect(joining(" UNION ALL "));
        assertThat(Answer.of(reckon.connect().query(sql)).lines()).containsExactlyInAnyOrderElementsOf(NAMES);
        assertThat(reckon.analyze(NAMES, true)).extracting(AnalyzedTable::rows).containsOnly(2L);
    }

    @ParameterizedTest
    @EnumSource(names = {"DUCKDB", "CALCITE"})
    void namesPartitions(Engine engine, @TempDir Path root) throws IOException {
        List<String> values = Stream.concat(NAMES.stream(), Stream.of("a/b", "k=v", "..", "NULL", "a+b", " "))
                .toList();
        String key = "the \"key\"=é?";
        Path data = Files.createDirectory(root.resolve("it's [my] data*"));
        try (Reckon reckon = Reckon.open(
                data.toString(),
                new Settings().cacheFolder(root.resolve("cache 'é'")).engine(engine))) {
            Client client = reckon.connect();
            client.execute(
                    "CREATE TABLE \"données 表\" WITH (partitioned_by = ARRAY[%s], sorted_by = ARRAY['a.b']) AS SELECT v AS %s, v AS \"a.b\" FROM (VALUES %s) t (v)"
                            .formatted(
                                    DuckDbText.literal(key),
                                    quoted(key),
                                    values.stream().map(DuckDbText::literal).collect(joining(", "))));
            String matching = "SELECT \"a.b\" FROM \"données 表\" WHERE " + quoted(key);
            assertThat(Answer.of(client.query(matching + " = \"a.b\"")).lines())
                    .containsExactlyInAnyOrderElementsOf(values);
            assertThat(Answer.of(client.query(matching + " IN ('a/b', 'x*[0]{1,2}')"))
                            .lines())
                    .containsExactlyInAnyOrder("a/b", "x*[0]{1,2}");
        }
    }

    @Test
    void aSchemaTellsTablesOfOneNameApart(Engines engines) throws IOException, SQLException {
        String url = engines.postgres().newSchema();
        String own = url.substring(url.lastIndexOf('=') + 1);
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (1);
                    CREATE SCHEMA "Old.Sales"; CREATE TABLE "Old.Sales".t (id INT); INSERT INTO "Old.Sales".t VALUES (1), (1), (NULL)""");
        }
        try (Reckon reckon = Reckon.open(url, engines.settings())) {
            assertThat(Answer.of(reckon.connect().query("""
                    WITH t AS (SELECT 5 AS id)
                    SELECT count(*), count(o.id), count(DISTINCT o.id), max(t.id) FROM "old.sales".T o, %s.t""".formatted(own))).lines())
                    .containsExactly("3, 2, 1, 1");
            assertThat(reckon.connect().execute("ANALYZE " + own + ".t")).isEqualTo(new Result.Done("t: 1 row", 0));
            assertThatThrownBy(() -> reckon.connect().query("SELECT * FROM nowhere.t"))
                    .hasMessageContaining("Unknown table 'nowhere.t'");
        }
    }

    private static String quoted(String name) {
        return DuckDbText.identifier(name);
    }
}
