package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Result;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.estimate.RowEstimate.Source;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.probe.Probing;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.TestCatalog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeTest {
    private static final TestCatalog TABLES = tables();
    private static final Session BOTH = Session.defaults()
            .with(Probing.SAMPLE_FILTERS, true)
            .with(Probing.SAMPLE_JOINS, true)
            .with(Probing.PROBE_ROWS, 4000L);
    private static final String JOIN = "SELECT 1 FROM a JOIN b ON a.k = b.k WHERE a.k % 7 < 2 AND b.k % 7 < 2";

    private final List<List<RelNode>> rounds = new ArrayList<>();
    private String version = "first";
    private boolean answers = true;

    private final Optimizer optimizer = Optimizer.builder()
            .estimates(new Probing(this::count, _ -> version, _ -> List.of()))
            .build();

    @AfterAll
    static void close() {
        TABLES.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                JOIN,
                "SELECT 1 FROM a JOIN b ON a.name = b.name WHERE a.k % 7 < 2 AND b.k % 7 < 2",
                "SELECT 1 FROM a JOIN b ON a.k = 2 * b.k AND a.k < b.k + 9000",
                "SELECT 1 FROM parts WHERE k % 4 = 0 AND k % 2 = 0"
            })
    void aProbeSeesWhatFormulasCannot(String sql, @TempDir Path statistics) {
        try (Reckon reckon = Reckon.open(TABLES.folder().toString(), new Settings().statisticsFolder(statistics))) {
            Plan plan = reckon.plan(reckon.convert(SqlText.of(sql)), BOTH);

            RowEstimate estimate = plan.estimator().rows(plan.rel());
            assertThat(estimate.source()).isEqualTo(Source.PROBE);
            assertThat(estimate.rows()).isCloseTo(TABLES.asWritten(sql).rows().size(), withinPercentage(10));
        }
    }

    @Test
    void nothingRunsByDefault() {
        plan(JOIN, Session.defaults());

        assertThat(rounds).isEmpty();
    }

    @Test
    void eachProbeRunsOnceAndAllInOneRound() {
        plan(JOIN + " UNION ALL " + JOIN, BOTH);

        assertThat(rounds)
                .singleElement()
                .satisfies(probes -> assertThat(probes).hasSize(3));
    }

    @Test
    void answersAreKeptUntilTheDataChange() {
        plan(JOIN, BOTH);
        Plan again = plan(JOIN, BOTH);
        assertThat(rounds).hasSize(1);
        assertThat(again.estimator().rows(again.rel()).source()).isEqualTo(Source.PROBE);

        version = "second";
        plan(JOIN, BOTH);
        assertThat(rounds).hasSize(2);
    }

    @Test
    void aFilterWithAParameterIsNotProbed() {
        plan("SELECT 1 FROM a WHERE k % 7 = ?", BOTH);

        assertThat(rounds).isEmpty();
    }

    @Test
    void aProbeWithNoAnswerCostsOnlyAccuracyAndExplainSaysSo() {
        answers = false;

        Plan plan = plan(JOIN, BOTH);

        assertThat(plan.estimator().rows(plan.rel()).source()).isEqualTo(Source.FORMULA);
        assertThat(plan.explain(ExplainFormat.TEXT)).contains("3 of 3 probes gave no answer");
    }

    @Test
    void queriesThatFailOrOutlastTheDeadlineAreLeftOut(@TempDir Path statistics) {
        try (Reckon reckon = Reckon.open(
                TABLES.folder().toString(),
                new Settings().statisticsFolder(statistics).set("explain_analyze_timeout_ms", "300"))) {
            Plan failing = reckon.plan(reckon.convert(SqlText.of("SELECT 1 FROM a WHERE CAST(name AS INT) = 1")), BOTH);
            assertThat(failing.explain(ExplainFormat.TEXT)).contains("1 of 1 probes gave no answer");

            String endless = "EXPLAIN ANALYZE SELECT 1 FROM a x, a y, a z WHERE x.k + y.k <> z.k LIMIT 1";
            String text = ((Result.Explained) reckon.connect().execute(endless)).text();
            assertThat(text.lines()
                            .filter(line -> line.contains("Join"))
                            .findFirst()
                            .orElseThrow())
                    .doesNotContain("actual");
        }
    }

    private Plan plan(String sql, Session session) {
        return optimizer.optimize(TABLES.convert(sql), session);
    }

    private List<OptionalLong> count(List<RelNode> plans, Duration deadline) {
        rounds.add(plans);
        return plans.stream()
                .map(plan -> answers ? OptionalLong.of(TABLES.run(plan).rows().size()) : OptionalLong.empty())
                .toList();
    }

    private static TestCatalog tables() {
        String rows = "SELECT i::INT k, 'n' || i AS name FROM range(20000) t(i)";
        TestCatalog tables = new TestCatalog().tableAs("a", rows).tableAs("b", rows);
        IntStream.range(0, 16)
                .forEach(day -> tables.tableAs("parts/day=" + day + "/rows", "SELECT i::INT k FROM range(1000) t(i)"));
        return tables;
    }
}
