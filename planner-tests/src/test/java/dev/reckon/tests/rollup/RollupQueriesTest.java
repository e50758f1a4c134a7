package dev.reckon.tests.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.io.Resources;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.optimizer.Plan;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each query of {@code rollup-queries.txt} reads the levels that it should, and gives the rows of the query as written. */
class RollupQueriesTest {
    /** Five days around the start of 1970, with no two rows at one time, and NULLs in every column. */
    private static final String READINGS = """
            SELECT CASE WHEN i % 97 > 0 THEN TIMESTAMP '1969-12-29 13:00:00' + TO_MICROSECONDS(i * 217000001) END AS ts,
                'h' || NULLIF(i % 5, 0) AS host,
                [200, 200, 404, 500, NULL][i % 7 % 5 + 1] AS status,
                ['0', '-0.0', '1.5'][i % 3 + 1]::DOUBLE AS ratio,
                NULLIF(i % 11, 3)::INTEGER * 200000000 AS n,
                NULLIF(i % 13, 3) * 700000000000000000 AS big,
                (NULLIF(i % 17, 3) / 4)::DECIMAL(6, 2) AS price,
                NULLIF(i * 7 % 101, 3) AS low,
                NULLIF(i * 9 % 103, 3) / 2 AS high,
                CASE WHEN i % 3 > 0 THEN i END AS gauge,
                CASE WHEN i % 4 > 1 THEN 'v' || i END AS opening,
                i % 300 AS visitor
            FROM range(2000) AS numbers (i)""";

    private static final TestCatalog CATALOG = new TestCatalog()
            .tableAs("m", READINGS)
            .tableAs("e", "SELECT NULLIF(range, 7) * 600 - 259200 AS t, range % 9 AS n FROM range(900)")
            .tableAs("d", "SELECT DATE '1969-12-01' + (range % 90)::INTEGER AS dt, range AS n FROM range(300)")
            .table(
                    "hosts",
                    "host VARCHAR, team VARCHAR, weight INTEGER",
                    "('h1', 'a', 1), ('h1', 'b', 2), ('h2', 'a', NULL), ('h9', NULL, 2)");
    private static final Reckon IN_PROCESS = CATALOG.open(Engine.CALCITE);

    @BeforeAll
    static void build() {
        RolledUp.build(CATALOG, """
                "table": "m", "timeColumn": "ts", "dimensions": ["host", "status", "ratio"],
                "metrics": ["n", "big", "price", "low", "high", "gauge", "opening", {"name": "seen", "column": "ts"}],
                "low.aggregationType": "min", "high.aggregationType": "max", "seen.aggregationType": "max",
                "gauge.aggregationType": "lastWithTime", "opening.aggregationType": "firstWithTime"
                """, "minute", "hour", "day");
        RolledUp.build(CATALOG, """
                "table": "e", "timeColumn": "t", "timeUnit": "SECONDS", "dimensions": [], "metrics": ["n"]""", "hour", "day");
        RolledUp.build(CATALOG, """
                "table": "d", "timeColumn": "dt", "dimensions": [], "metrics": ["n"]""", "day", "week");
    }

    @AfterAll
    static void close() {
        try (CATALOG) {
            IN_PROCESS.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> readsItsLevelsAndGivesTheSameRows() throws IOException {
        return Resources.readLines(Resources.getResource("rollup-queries.txt"), UTF_8).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" => "))
                .map(parts -> dynamicTest(parts[0], () -> check(parts[0], parts[1])));
    }

    private static void check(String sql, String expected) {
        Plan plan = CATALOG.assertRight(sql);
        Set<String> read = RolledUp.tablesRead(plan).stream()
                .filter(table -> !table.equals("hosts"))
                .map(table -> table.length() == 1 ? "source" : table.substring("m_".length()))
                .collect(Collectors.toSet());

        if (expected.startsWith("none ")) {
            assertThat(read).isSubsetOf("source");
            assertThat(RolledUp.notes(plan)).contains("No rollup of", expected.substring("none ".length()));
        } else {
            assertThat(read).as(RolledUp.notes(plan)).containsExactlyInAnyOrder(expected.split(" "));
        }
        if (read.size() > 1) {
            Answer.of(IN_PROCESS.connect().query(sql)).assertSameRowsAs(CATALOG.asWritten(sql));
        }
    }
}
