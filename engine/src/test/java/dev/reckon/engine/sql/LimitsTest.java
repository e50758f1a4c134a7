package dev.reckon.engine.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.SmallCatalog;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
    private static Reckon reckon;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        reckon = SmallCatalog.open(folder);
    }

    @AfterAll
    static void close() {
        reckon.close();
    }

    static Stream<Named<String>> large() {
        return Stream.of(
                Named.of("IN", "SELECT id FROM t WHERE id NOT IN (" + repeat(20_000, ",", i -> "" + i) + ", NULL)"),
                Named.of("OR", "SELECT id FROM t WHERE " + repeat(3_000, " OR ", i -> "id = " + i)),
                Named.of("sum", "SELECT " + repeat(3_000, "+", _ -> "id") + " FROM t"),
                Named.of("nesting", "SELECT " + "coalesce(".repeat(499) + "id" + ", 1)".repeat(499) + " FROM t"),
                Named.of("short and deep", "SELECT " + "(".repeat(500) + "id" + ")".repeat(500) + " FROM t"),
                Named.of("joins", chain(1_000)));
    }

    @ParameterizedTest
    @MethodSource("large")
    void convertsLargeStatements(String sql) {
        assertThat(reckon.convert(SqlText.of(sql)).columnNames()).hasSize(1);
    }

    static Stream<Named<String>> tooLarge() {
        return Stream.of(
                Named.of("characters", "SELECT '" + "x".repeat(Limits.CHARACTERS) + "'"),
                Named.of("words", "SELECT " + "1,".repeat(Limits.TOKENS) + "1"),
                Named.of("nesting", "SELECT " + "(".repeat(100_000)),
                Named.of("operators", "SELECT " + "a OR ".repeat(100_000) + "a"),
                Named.of("NOT", "SELECT " + "NOT ".repeat(200_000) + "TRUE"),
                Named.of("brackets", "SELECT " + "ARRAY[".repeat(100_000)),
                Named.of("NULLIF", "SELECT " + "nullif(".repeat(40) + "1" + ", 2)".repeat(40)),
                Named.of("BETWEEN", "SELECT " + "(".repeat(40) + "TRUE" + " BETWEEN FALSE AND TRUE)".repeat(40)),
                Named.of("CASE", "SELECT " + "CASE ".repeat(40) + "1" + " WHEN 1 THEN 2 WHEN 2 THEN 3 END".repeat(40)),
                Named.of(
                        "aliases",
                        "SELECT 1 AS a0, " + repeat(40, ", ", i -> "a%1$d + a%1$d AS a%2$d".formatted(i - 1, i))),
                Named.of("CUBE", "SELECT 1 FROM t GROUP BY CUBE (" + repeat(30, ", ", i -> "id + " + i) + ")"),
                Named.of("joins", chain(2_000).replace("JOIN", "LEFT JOIN")),
                Named.of("chain", "SELECT " + "1+".repeat(Limits.CHAIN) + "1"),
                Named.of(
                        "tables",
                        "WITH c0 AS (SELECT id FROM t), "
                                + repeat(40, ", ", i -> "c%d AS (TABLE c%2$d UNION TABLE c%2$d)".formatted(i, i - 1))
                                + " SELECT * FROM c40"));
    }

    @ParameterizedTest
    @MethodSource("tooLarge")
    void refusesWhatIsTooLarge(String sql) {
        assertThatThrownBy(() -> reckon.convert(SqlText.of(sql)))
                .isInstanceOf(ReckonException.class)
                .hasMessageEndingWith("which is the limit");
    }

    @Test
    void aLongChainOfJoinsKeepsItsMeaning(@TempDir Path folder) throws IOException {
        String rows = "WITH t (id, n) AS (VALUES (1, 7), (2, 2), (3, NULL), (4, 9)) ";
        // DuckDB takes seconds to prepare so many joins.
        Settings inProcess = new Settings().engine(Engine.CALCITE).cacheFolder(folder.resolve("cache"));
        try (Reckon calcite = Reckon.open(SmallCatalog.write(folder).toString(), inProcess)) {
            assertThat(SmallCatalog.answer(calcite.connect(), rows + chain(70) + " WHERE t70.id > 1 ORDER BY 1"))
                    .isEqualTo("2; 4");
        }
        assertThatThrownBy(() -> reckon.convert(SqlText.of(chain(70).replace("t1.n = t0.n", "t1.n = t9.n"))))
                .hasMessageContaining("Table 't9' not found");
    }

    private static String chain(int joins) {
        return "SELECT t0.id FROM t t0 "
                + repeat(joins, " ", i -> "JOIN t t%1$d ON t%1$d.n = t%2$d.n".formatted(i, i - 1));
    }

    private static String repeat(int count, String separator, IntFunction<String> item) {
        return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(separator));
    }
}
