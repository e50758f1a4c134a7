package dev.reckon.tests.rollup;

import static dev.reckon.tests.rollup.RolledUp.notes;
import static dev.reckon.tests.rollup.RolledUp.tablesRead;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Cancellation;
import dev.reckon.engine.Engine;
import dev.reckon.engine.PreparedQuery;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.Content;
import dev.reckon.optimizer.rollup.Content.Kind;
import dev.reckon.optimizer.rollup.Rollup;
import dev.reckon.optimizer.rollup.UseRollups;
import dev.reckon.optimizer.session.Session;
import dev.reckon.stats.value.Value;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** When a rollup is used, and what EXPLAIN says of it. */
class UseRollupsTest {
    private static final String COLUMNS = "ts TIMESTAMP, host VARCHAR, n INTEGER";
    private static final String SPEC = """
            "table": "m", "timeColumn": "ts", "dimensions": ["host"], "metrics": ["n"]""";
    private static final String TOTAL = "SELECT sum(n) FROM m";

    private final TestCatalog catalog = new TestCatalog()
            .table("m/a", COLUMNS, "('2024-01-01 10:00:00', 'a', 1), ('2024-01-01 11:00:00', 'b', 2)")
            .table("m/b", COLUMNS, "('2024-01-02 10:00:00', 'a', 4), ('2024-01-03 10:00:00', 'a', 8)");
    private final Reckon reckon = catalog.open(Engine.DUCKDB);

    @AfterEach
    void close() {
        try (catalog) {
            reckon.close();
        }
    }

    @Test
    void everyFormatNamesTheRollupOrSaysWhyNoneFits() {
        RolledUp.build(catalog, SPEC, "day");
        Plan answered = catalog.assertRight(TOTAL);
        Plan unanswered = catalog.assertRight("SELECT max(n) FROM m");

        for (ExplainFormat format : ExplainFormat.values()) {
            assertThat(answered.explain(format)).contains("m is answered from the rollup m_day.");
            assertThat(unanswered.explain(format))
                    .contains("No rollup of m fits: m_day would also have to keep the max of n.");
        }
    }

    @Test
    void theGreatestTimeIsNoWholeBucket() {
        catalog.table("e", "t BIGINT, n INTEGER", "(0, 1), (9223372036854775807, 2)");
        RolledUp.build(catalog, """
        "table": "e", "timeColumn": "t", "timeUnit": "SECONDS", "metrics": ["n"]""", "day");

        assertThat(tablesRead(catalog.assertRight("SELECT sum(n) FROM e WHERE t < 86400 OR t = 9223372036854775807")))
                .containsOnly("e_day", "e");
    }

    @Test
    void aSwitchOrALastingPlanLeavesItAlone() {
        RolledUp.build(catalog, SPEC, "day");
        Plan lasting = catalog.assertRight(TOTAL, Session.defaults().with(Fetcher.FACTS_FROM_DATA, false));

        assertThat(catalog.assertRightOnAndOff(TOTAL, UseRollups.USE_ROLLUPS)).isTrue();
        assertThat(tablesRead(lasting)).containsExactly("m");
        assertThat(notes(lasting)).contains("facts_from_data");
        assertThat(reckon.connect()
                        .rewrite(SqlText.of(TOTAL + " WHERE ts < now()"))
                        .sql())
                .contains("LOCALTIMESTAMP")
                .doesNotContain("m_day");
    }

    @Test
    void changedBucketsAreReadFromOnlyTheFilesThatHaveThem() throws IOException {
        RolledUp.build(catalog, SPEC, "day");
        catalog.table("m/c", COLUMNS, "('2024-01-03 12:00:00', 'a', 16), ('2024-01-04 10:00:00', 'a', 32)");

        Plan plan = catalog.assertRight(TOTAL);
        assertThat(tablesRead(plan)).containsExactlyInAnyOrder("m", "m_day");
        assertThat(plan.explain(ExplainFormat.TEXT)).contains("Scan m, partitions 2/3", "refresh");

        Files.delete(catalog.folder().resolve("m/a.parquet"));
        assertThat(catalog.query(TOTAL).lines()).containsExactly("60");
    }

    @Test
    void aRaggedEndIsPrunedByItsTimeAndByItsFolder() {
        for (String site : List.of("a", "b")) {
            for (String day : List.of("2024-01-01", "2024-01-02")) {
                String rows = "('%1$s 10:00:00', 1), ('%1$s 12:00:00', 2)".formatted(day);
                catalog.table("p/host=" + site + "/" + day, "ts TIMESTAMP, n INTEGER", rows);
            }
        }
        RolledUp.build(catalog, SPEC.replace("\"m\"", "\"p\""), "day");

        Plan plan = catalog.assertRight("SELECT sum(n) FROM p WHERE host = 'a' AND ts > '2024-01-01 11:00:00'");

        assertThat(plan.explain(ExplainFormat.TEXT)).contains("Scan p_day", "Scan p, partitions 1/4");
    }

    @Test
    void whatOverflowsOnTheSourceStillDoes() {
        catalog.table("e", "t INTEGER, n INTEGER", "(60, 1), (1700000000, 2)");
        RolledUp.build(catalog, """
                "table": "e", "timeColumn": "t", "timeUnit": "SECONDS", "metrics": ["n"]""", "hour");

        assertThat(tablesRead(catalog.assertRight("SELECT avg(n) FROM e WHERE t < 3600")))
                .containsExactly("e_hour");
        assertThatThrownBy(() -> catalog.query("SELECT t * 1000 / 3600000, count(*) FROM e GROUP BY 1"))
                .hasMessageContaining("Overflow");
    }

    @Test
    void dedupAndConcatLevelsAreNeverRead() {
        var _ = reckon.rollups().build("{" + SPEC + """
                , "kept.mergeType": "concat", "kept.bucketTimePeriod": "1h",
                "unique.mergeType": "dedup", "unique.bucketTimePeriod": "1d",
                "week.mergeType": "rollup", "week.bucketTimePeriod": "7d", "week.roundBucketTimePeriod": "7d"}""");

        Plan plan = catalog.assertRight(TOTAL);

        assertThat(tablesRead(plan)).containsExactly("m");
        assertThat(notes(plan)).contains("m_kept is never used", "m_unique is never used", "m_week is never used");
    }

    @Test
    void theSmallestOfSeveralRollupsAnswers() {
        RolledUp.build(catalog, SPEC, "day");
        RolledUp.build(catalog, SPEC.replace("[\"host\"]", "[]") + ", \"name\": \"total\"", "day");
        var _ = reckon.rollups().build("""
                {"name": "timeless", "table": "m", "dimensions": ["host"], "metrics": ["n"], "mergeType": "rollup"}""");

        assertThat(tablesRead(catalog.assertRight(TOTAL + " GROUP BY CAST(ts AS DATE)")))
                .containsExactly("total_day");
        assertThat(tablesRead(catalog.assertRight(TOTAL + " GROUP BY CAST(ts AS DATE), host")))
                .containsExactly("m_day");
        assertThat(tablesRead(catalog.assertRight(TOTAL + " GROUP BY host"))).containsExactly("timeless_rollup");
    }

    @Test
    void aSketchAnswersOnlyWhatMayBeApproximateAndIsNoMoreAccurate() {
        RolledUp.build(catalog, SPEC + ", \"n.aggregationType\": \"distinctCountHLL\"", "day");

        assertThat(
                        tablesRead(
                                catalog.assertRight(
                                        "SELECT approx_count_distinct(n), DISTINCTCOUNTHLL(n, 10), DISTINCTCOUNTTHETASKETCH(host) FROM m")))
                .containsExactly("m_day");
        assertThat(tablesRead(catalog.assertRight("SELECT count(DISTINCT n) FROM m")))
                .containsExactly("m");
        assertThat(notes(catalog.assertRight("SELECT DISTINCTCOUNTHLL(n, 14) FROM m")))
                .contains("the HLL sketch of n with lgK of 14 or more");
    }

    @Test
    void aPreparedQueryFollowsItsParametersTheSourceAndTheRollup() {
        PreparedQuery since = reckon.connect().prepare(SqlText.of(TOTAL + " WHERE ts >= ? AND host = ?"));
        PreparedQuery total = reckon.connect().prepare(SqlText.of(TOTAL));
        RolledUp.build(catalog, SPEC, "day");

        assertThat(run(since, LocalDateTime.parse("2024-01-01T10:00:01"), "a")).isEqualTo("12");
        assertThat(run(since, LocalDateTime.parse("2024-01-01T10:00"), "a")).isEqualTo("13");
        assertThat(notes(catalog.plan(TOTAL + " WHERE ts >= ?", Session.defaults())))
                .contains("is a parameter");
        assertThat(run(since, null, "a")).isEqualTo("NULL");
        assertThat(run(total)).isEqualTo("15");

        catalog.table("m/a", COLUMNS, "('2024-01-01 10:00:00', 'a', 100)");
        assertThat(run(total)).isEqualTo("112");
        RolledUp.build(catalog, SPEC, "day");
        assertThat(run(total)).isEqualTo("112");
        reckon.rollups().drop("m");
        assertThat(run(total)).isEqualTo("112");
    }

    @Test
    void theSourceIsAnalyzedOnlyForAQueryThatTheRollupDoesNotAnswer() throws IOException {
        RolledUp.build(catalog, SPEC, "day");

        // A bound that stayed a parameter would leave this query to the source.
        assertThat(run(
                        reckon.connect().prepare(SqlText.of(TOTAL + " WHERE ts > ?")),
                        LocalDateTime.parse("2024-01-01T10:30")))
                .isEqualTo("14");
        assertThat(hasSummaries()).isFalse();

        assertThat(catalog.query("SELECT max(n) FROM m").lines()).containsExactly("8");
        assertThat(hasSummaries()).isTrue();
    }

    @Test
    void anEmbedderDescribesItsOwn() {
        catalog.table("events", "t BIGINT, n INTEGER", "(5, 1), (15, 2), (16, 4), (25, 8)")
                .table("tens", "total BIGINT, t BIGINT, many BIGINT", "(1, 0, 1), (6, 10, 2), (999, 20, 9)");
        var query = catalog.convert(
                "SELECT count(*), sum(n) FROM events WHERE t >= 3 UNION ALL SELECT 0, 0 FROM tens WHERE t < 0");
        RelOptTable tens = RelOptUtil.findAllTables(query).getLast();
        Rollup rollup = new Rollup(
                0,
                List.of(new Rollup.Level(
                        "tens",
                        tens,
                        3,
                        10,
                        Map.of(Kind.SUM.of(1), 0, Kind.KEY.of(0), 1, Content.ROWS, 2),
                        ValueSet.below(Value.of(20L)))));

        Plan plan = Optimizer.builder()
                .rollups(table -> table.getQualifiedName().equals(List.of("events")) ? List.of(rollup) : List.of())
                .build()
                .optimize(query, Session.defaults());

        assertThat(notes(plan)).contains("events is answered from the rollup tens");
        assertThat(catalog.run(plan.rel()).lines()).containsExactly("4, 15");
    }

    private static String run(PreparedQuery query, @Nullable Object... parameters) {
        return Answer.of(
                        query.run(Arrays.asList(parameters), new Cancellation()).rows())
                .toString();
    }

    private boolean hasSummaries() throws IOException {
        try (Stream<Path> files = Files.walk(catalog.folder().resolveSibling("statistics"))) {
            return files.anyMatch(file -> file.toFile().getName().startsWith("summaries"));
        }
    }
}
