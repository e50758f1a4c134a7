package dev.reckon.tests.physical;

import static dev.reckon.tests.physical.InProcess.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.Movement;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.optimizer.rel.PhysicalAggregate.Step;
import dev.reckon.optimizer.rel.PhysicalJoin;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which methods, exchanges and sorts a plan gets. Each plan's rows are checked too. */
class PhysicalPlansTest {
    private static InProcess engine;

    @BeforeAll
    static void writeTables() {
        engine = new InProcess();
        engine.tables
                .tableAs(
                        "plain",
                        "SELECT (range // 2)::INT AS k, (range % 7)::INT AS n, (range % 2)::INT AS p FROM range(2000)")
                .tableAs("tiny", "SELECT range::INT AS k FROM range(3)");
        create("four", "bucketed_by = 'k', bucket_count = 4, sorted_by = ARRAY['k', 'n']");
        create("twin", "bucketed_by = 'k', bucket_count = 4, sorted_by = 'k'");
        create("two", "bucketed_by = 'k', bucket_count = 2, sorted_by = 'k'");
        create("three", "bucketed_by = 'k', bucket_count = 3, sorted_by = 'k'");
        create("down", "bucketed_by = 'k', bucket_count = 4, sorted_by = 'k DESC'");
        create("unsorted", "bucketed_by = 'k', bucket_count = 4");
        create("by_n", "bucketed_by = 'n', bucket_count = 4, sorted_by = 'k'");
        create("parts", "partitioned_by = 'p', bucketed_by = 'k', bucket_count = 4, sorted_by = 'k'");
        engine.execute("CREATE TABLE wide WITH (bucketed_by = 'k', bucket_count = 4, sorted_by = 'k')"
                + " AS SELECT CAST(k AS BIGINT) AS k, n, p FROM plain");
    }

    private static void create(String name, String options) {
        engine.execute("CREATE TABLE %s WITH (%s) AS SELECT * FROM plain".formatted(name, options));
    }

    @AfterAll
    static void close() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "four a JOIN twin b ON a.k = b.k",
                "four a JOIN twin b ON a.k = b.k AND a.n = b.n",
                "four a LEFT JOIN twin b ON a.k = b.k AND a.n < b.n",
                "four a RIGHT JOIN twin b ON a.k = b.k AND a.n < b.n",
                "four a FULL JOIN twin b ON a.k = b.k AND a.n < b.n",
                "four a WHERE EXISTS (SELECT 1 FROM twin b WHERE a.k = b.k AND a.n < b.n)",
                "four a WHERE NOT EXISTS (SELECT 1 FROM twin b WHERE a.k = b.k AND a.n < b.n)",
                "four a JOIN twin b ON a.k = b.k JOIN four c ON b.k = c.k",
                "four a JOIN (SELECT k, sum(n) AS total FROM twin GROUP BY k) b ON a.k = b.k",
                "down a JOIN down b ON a.k = b.k",
                "parts a JOIN parts b ON a.k = b.k AND a.p = b.p",
                "parts a JOIN parts b ON a.k = b.k WHERE a.p = 0 AND b.p = 1",
                "parts a JOIN twin b ON a.k = b.k WHERE a.p = 1",
            })
    void mergesAsTheInputsLie(String from) {
        for (String settings : List.of("", "workers=4")) {
            RelNode plan = engine.assertRight("SELECT * FROM " + from, settings);
            assertThat(nodes(plan, PhysicalJoin.class)).isNotEmpty().allSatisfy(join -> {
                assertThat(join.method()).isEqualTo(JoinMethod.MERGE);
                assertThat(join.distribution()).isEqualTo(JoinDistribution.COLOCATED);
                assertThat(nodes(join, BucketExchange.class)).isEmpty();
            });
            assertThat(sorts(plan)).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unsorted a JOIN unsorted b ON a.k = b.k | neither input is sorted on a join key
            twin a FULL JOIN unsorted b ON a.k = b.k | input is not sorted on a join key
            twin a JOIN down b ON a.k = b.k         | sorted in opposite directions
            twin a JOIN three b ON a.k = b.k        | divides the other
            twin a JOIN wide b ON a.k = b.k         | hashed differently
            twin a JOIN by_n b ON a.k = b.k         | does not equate the bucket keys
            twin a JOIN parts b ON a.k = b.k        | sorted first by p, which the join does not equate
            twin a JOIN tiny b ON a.k < b.k         | equates no columns
            """)
    void saysWhyItDoesNotMerge(String from, String reason) {
        String sql = "SELECT * FROM " + from;
        engine.assertRight(sql, "workers=4");
        var plan = engine.plan(sql, "workers=4");
        assertThat(plan.explanation(ExplainOptions.PLAIN.withVerbose(true)).format(ExplainFormat.TEXT))
                .contains(reason);
        assertThat(plan.explain(ExplainFormat.TEXT)).doesNotContain(reason);
    }

    @Test
    void neverMergesIfToldSo() {
        PhysicalJoin join = onlyJoin("four a JOIN twin b ON a.k = b.k", "merge_join=never");
        assertThat(join.method()).isEqualTo(JoinMethod.HASH);
        assertThat(join.distribution()).isEqualTo(JoinDistribution.COLOCATED);
    }

    @ParameterizedTest
    @CsvSource({"plain, plain, 2", "unsorted, unsorted, 2", "twin, unsorted, 1", "twin, down, 1", "twin, two, 0"})
    void forcedMergeSortsOnlyWhatIsUnsorted(String left, String right, int sorts) {
        PhysicalJoin join = onlyJoin("%s a JOIN %s b ON a.k = b.k".formatted(left, right), "merge_join=force");
        assertThat(join.method()).isEqualTo(JoinMethod.MERGE);
        assertThat(sorts(join)).isEqualTo(sorts);
    }

    @Test
    void finerBucketsAreMergedInOrder() {
        PhysicalJoin join = onlyJoin("twin a JOIN two b ON a.k = b.k", "merge_join=force");
        assertThat(movements(join)).singleElement().isInstanceOfSatisfying(Movement.Combine.class, combine -> {
            assertThat(combine.buckets()).isEqualTo(2);
            assertThat(combine.order()).hasSize(1);
        });
    }

    @Test
    void onlyTheSideThatDoesNotFitIsRepartitioned() {
        PhysicalJoin join = onlyJoin("twin a JOIN plain b ON a.k = b.k", "merge_join=force workers=4");
        assertThat(movements(join))
                .singleElement()
                .isInstanceOfSatisfying(
                        Movement.Repartition.class,
                        moved -> assertThat(moved.bucketing()).hasToString("4 buckets by spark_murmur3(INTEGER)"));
        assertThat(sorts(join)).isOne();
    }

    @Test
    void smallInputIsBroadcastAndLargeOnesAreRepartitioned() {
        String from = "plain a LEFT JOIN tiny b ON a.k = b.k";
        assertThat(onlyJoin(from, "workers=4").distribution()).isEqualTo(JoinDistribution.BROADCAST);
        assertThat(onlyJoin("plain a JOIN plain b ON a.k = b.k", "workers=8").distribution())
                .isEqualTo(JoinDistribution.REPARTITIONED);
    }

    @Test
    void orderOfAJoinServesAnAggregateAndOrderBy() {
        RelNode plan = engine.assertRight(
                "SELECT b.k, sum(a.n * b.n) FROM four a JOIN twin b ON a.k = b.k GROUP BY b.k ORDER BY b.k", "");
        assertThat(sorts(plan)).isZero();
        assertThat(nodes(plan, PhysicalAggregate.class)).singleElement().matches(PhysicalAggregate::isStreaming);
        assertThat(movements(plan))
                .singleElement()
                .isInstanceOfSatisfying(
                        Movement.Combine.class,
                        merge -> assertThat(merge.order()).hasSize(1));
    }

    @Test
    void paddedKeyIsNotGroupedInPlace() {
        RelNode plan = engine.assertRight(
                "SELECT b.k, sum(a.n - coalesce(b.n, 1)) FROM four a LEFT JOIN twin b ON a.k = b.k AND b.n = 1 GROUP BY b.k",
                "");
        assertThat(nodes(plan, PhysicalAggregate.class))
                .noneMatch(aggregate -> aggregate.isStreaming() || aggregate.step() == Step.COMPLETE);
    }

    @Test
    void aggregateIsSplitAroundItsExchange() {
        RelNode plan = engine.assertRight("SELECT n, avg(k), max_by(k, k) FROM twin GROUP BY n", "workers=4");
        assertThat(nodes(plan, PhysicalAggregate.class))
                .extracting(PhysicalAggregate::step)
                .containsExactly(Step.FINAL, Step.PARTIAL);
        assertThat(nodes(plan, PhysicalAggregate.class).getFirst().getInput()).isInstanceOf(BucketExchange.class);
    }

    private static PhysicalJoin onlyJoin(String from, String settings) {
        List<PhysicalJoin> joins = nodes(engine.assertRight("SELECT * FROM " + from, settings), PhysicalJoin.class);
        assertThat(joins).hasSize(1);
        return joins.getFirst();
    }

    private static List<Movement> movements(RelNode plan) {
        return nodes(plan, BucketExchange.class).stream()
                .map(BucketExchange::movement)
                .toList();
    }

    private static int sorts(RelNode plan) {
        return nodes(plan, Sort.class).size() + nodes(plan, BucketSort.class).size();
    }
}
