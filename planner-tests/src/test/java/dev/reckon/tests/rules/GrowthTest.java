package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.costed.CostedRewrites;
import dev.reckon.optimizer.session.Session;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.testing.TestCatalog;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes of query on which rewrites can blow up. The plans must stay about as large as the text. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GrowthTest {
    private final TestCatalog catalog = RuleChecks.tables();

    @AfterAll
    void close() {
        catalog.close();
    }

    private static String repeat(int count, String separator, IntFunction<String> part) {
        return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static long size(RelNode plan) {
        return 1
                + PlanSearch.expressionsOf(plan).stream()
                        .mapToLong(RexNode::nodeCount)
                        .sum()
                + plan.getInputs().stream().mapToLong(GrowthTest::size).sum();
    }

    private Rewritten assertStaysSmall(String sql) {
        RelNode query = catalog.convert(sql);
        Rewritten rewritten = Rewritten.of(query);
        assertThat(rewritten.notes()).isEmpty();
        assertThat(size(rewritten.plan())).isLessThan(2 * size(query) + 400);
        return rewritten;
    }

    @Test
    void conditionsOnOneKeySettle() {
        Plan plan = catalog.assertRight(
                "SELECT COUNT(*) FROM r, s, t, r AS u, s AS v WHERE r.a = s.a AND s.a = t.a AND t.a = u.a"
                        + " AND u.a = v.a AND r.a BETWEEN 0 AND 3 AND t.a IN (1, 2, 3) AND v.a <> 2");
        assertThat(plan.firings()).hasSizeLessThan(30);
    }

    @ParameterizedTest
    @CsvSource({"30, 2", "5, 80", "30, 20"})
    void nestedColumnsThatMentionEachOtherAreNotMultiplied(int levels, int mentions) {
        String next = "CASE " + repeat(mentions, " ", i -> "WHEN a = " + i + " THEN " + (i + 1)) + " ELSE a END";
        String sql = ("SELECT " + next + " AS a FROM (").repeat(levels) + "SELECT a FROM r" + ") AS q".repeat(levels);
        assertStaysSmall("SELECT a FROM (" + sql + ") AS q WHERE a > 2");
    }

    @Test
    void aLongChainOfDeepColumnsDoesNotBecomeOneDeepExpression() {
        String steps = repeat(
                100,
                ", ",
                step -> "q%d AS (SELECT *, %s x%d %s AS x%d FROM q%d)"
                        .formatted(
                                step,
                                repeat(40, " ", i -> "CASE WHEN a = " + i + " THEN b ELSE"),
                                step - 1,
                                " END".repeat(40),
                                step,
                                step - 1));
        Rewritten rewritten = assertStaysSmall(
                "WITH q0 AS (SELECT *, c AS x0 FROM r), " + steps + " SELECT x100 FROM q100 WHERE x100 > 1");
        assertThat(PlanSearch.anyExpression(rewritten.plan(), part -> part.nodeCount() > 500))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"IN (%s)", "NOT IN (%s)", "NOT IN (%s, NULL)"})
    void aHugeListStaysOneTest(String test) {
        String list = repeat(10_000, ", ", i -> String.valueOf(2 * i));
        Rewritten rewritten =
                assertStaysSmall("SELECT r.b FROM r LEFT JOIN s ON r.a = s.a WHERE s.b " + test.formatted(list));
        assertThat(size(rewritten.plan())).isLessThan(30);
    }

    @Test
    void longDisjunctionsAreNotExpanded() {
        assertStaysSmall("SELECT r.b FROM r, s WHERE "
                + repeat(2_000, " OR ", i -> (i % 2 == 0 ? "r.a" : "s.b") + " = " + i));
        assertStaysSmall(
                "SELECT r.b FROM r, s WHERE " + repeat(40, " OR ", i -> "(r.a = %d AND s.b > %d)".formatted(i, i)));
    }

    @Test
    void manySubqueriesDoNotCopyEachOther() {
        String sql = "SELECT " + repeat(40, ", ", i -> "(SELECT COUNT(*) FROM s WHERE s.a < r.a AND s.b <> " + i + ")")
                + " FROM r";
        assertThat(Splitter.on("Scan")
                        .splitToList(Rewritten.of(
                                        catalog.convert(sql),
                                        Session.defaults().with(CostedRewrites.REDUCTION, false),
                                        Rewritten.PLAIN)
                                .toString()))
                .hasSizeLessThan(100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT (SELECT t.b FROM t WHERE t.a = q.a) AS a FROM (%s) AS q",
                "SELECT a FROM (%s) AS q WHERE (SELECT COUNT(*) FROM s WHERE s.a < q.a) < 4",
                "SELECT CAST(a IN (SELECT * FROM (%s) AS q WHERE q.a <> t.b) AS INTEGER) AS a FROM t"
            })
    void levelsOfSubqueriesDoNotEachDoubleThePlan(String level) {
        String sql = "SELECT a FROM r";
        for (int i = 0; i < 12; i++) {
            sql = level.formatted(sql);
        }
        assertThat(size(Rewritten.of(
                                catalog.convert(sql),
                                Session.defaults().with(CostedRewrites.REDUCTION, false),
                                Rewritten.CAPABLE)
                        .plan()))
                .isLessThan(3_000);
    }
}
