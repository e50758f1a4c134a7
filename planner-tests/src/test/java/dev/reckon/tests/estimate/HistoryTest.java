package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Result;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.estimate.RowEstimate.Source;
import dev.reckon.optimizer.history.History;
import dev.reckon.optimizer.history.Signature;
import dev.reckon.stats.store.Store;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    /** The filters agree with each other across the join, which no formula can see. */
    private static final String QUERY =
            "SELECT a.k FROM a JOIN b ON a.k = b.k JOIN c ON b.v = c.v WHERE a.v < 2 AND b.k % 10 < 2";

    private static final String REORDERED =
            "SELECT c.v FROM c, b, a WHERE b.k % 10 < 2 AND c.v = b.v AND 2 > a.v AND b.k = a.k";

    private final TestCatalog tables = new TestCatalog()
            .tableAs("a", "SELECT i::INT k, (i % 10)::INT v FROM range(1000) t(i)")
            .tableAs("b", "SELECT i::INT k, (i % 7)::INT v FROM range(1000) t(i)")
            .tableAs("c", "SELECT (i % 7)::INT v FROM range(21) t(i)");

    @TempDir
    Path statistics;

    @AfterEach
    void close() {
        tables.close();
    }

    @Test
    void explainAnalyzeShowsTheActualRowsOfEachOperator() {
        String text = run(false, "EXPLAIN ANALYZE " + QUERY);

        assertThat(text.lines().filter(line -> line.contains("[rows")))
                .isNotEmpty()
                .allMatch(line -> line.contains("actual"));
        assertThat(text.lines().findFirst().orElseThrow()).contains("actual 600");
        assertThat(text).contains("actual 1,000", "actual 200", "actual 21");
    }

    @Test
    void aLaterProcessKnowsTheSizeWhateverTheOrder() {
        run(true, "EXPLAIN ANALYZE " + QUERY);

        assertThat(estimate(true, QUERY).source()).isEqualTo(Source.HISTORY);
        assertThat(estimate(true, REORDERED).source()).isEqualTo(Source.HISTORY);
        assertThat(Math.round(estimate(true, REORDERED).rows())).isEqualTo(600);
    }

    @Test
    void aMeasuredJoinCorrectsTheLargerJoinsThatHoldIt() {
        run(true, "EXPLAIN ANALYZE SELECT a.k FROM a JOIN b ON a.k = b.k WHERE a.v < 2 AND b.k % 10 < 2");

        assertThat(estimate(true, QUERY).rows()).isBetween(570.0, 630.0);
    }

    @Test
    void groupsAreLearned() {
        String grouping = "SELECT v, k % 20, count(*) FROM a GROUP BY v, k % 20";
        run(true, "EXPLAIN ANALYZE " + grouping);

        assertThat(estimate(true, grouping)).isEqualTo(new RowEstimate(20, Source.HISTORY));
    }

    @Test
    void historyIsNeitherKeptNorUsedUnlessAskedFor() {
        run(false, "EXPLAIN ANALYZE " + QUERY);
        assertThat(estimate(true, QUERY).source()).isNotEqualTo(Source.HISTORY);

        run(true, "EXPLAIN ANALYZE " + QUERY);
        assertThat(estimate(false, QUERY).source()).isNotEqualTo(Source.HISTORY);
    }

    @Test
    void historyLapsesForTheTableThatChanged() {
        run(true, "EXPLAIN ANALYZE " + QUERY);

        tables.tableAs("b", "SELECT i::INT k, (i % 7)::INT v FROM range(500) t(i)");

        assertThat(estimate(true, QUERY).source()).isNotEqualTo(Source.HISTORY);
        assertThat(estimate(true, "SELECT k FROM a WHERE v < 2")).isEqualTo(new RowEstimate(200, Source.HISTORY));
    }

    @Test
    void aDamagedHistoryIsStartedAnew() throws IOException {
        run(true, "EXPLAIN ANALYZE " + QUERY);
        try (Stream<Path> files =
                Files.list(new Store(statistics).child("history").folder())) {
            Files.writeString(files.findFirst().orElseThrow(), "not a history");
        }
        assertThat(estimate(true, QUERY).source()).isNotEqualTo(Source.HISTORY);

        run(true, "EXPLAIN ANALYZE " + QUERY);
        assertThat(estimate(true, QUERY).source()).isEqualTo(Source.HISTORY);
    }

    @Test
    void aFullHistoryForgetsWhatWasUsedLongestAgo() {
        History history = new History(2);
        List<Signature> plans = List.of(new Signature(1, true), new Signature(2, true), new Signature(3, true));
        history.record(plans.get(0), 10);
        history.record(plans.get(1), 20);
        assertThat(history.rows(plans.get(0))).hasValue(10);
        history.record(plans.get(2), 30);

        History copy = new History(2);
        copy.load(ByteBuffer.wrap(history.toBytes()));

        assertThat(plans.stream().map(copy::rows))
                .containsExactly(OptionalDouble.of(10), OptionalDouble.empty(), OptionalDouble.of(30));
    }

    private String run(boolean useHistory, String statement) {
        try (Reckon reckon = open(useHistory)) {
            return ((Result.Explained) reckon.connect().execute(statement)).text();
        }
    }

    private RowEstimate estimate(boolean useHistory, String sql) {
        try (Reckon reckon = open(useHistory)) {
            Plan plan = reckon.plan(
                    reckon.convert(SqlText.of(sql)), reckon.connect().session());
            return plan.estimator().rows(plan.rel());
        }
    }

    private Reckon open(boolean useHistory) {
        return Reckon.open(
                tables.folder().toString(),
                new Settings().statisticsFolder(statistics).set("use_history", Boolean.toString(useHistory)));
    }
}
