package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.subquery.DecorrelateSubqueries;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

class DecorrelateSubqueriesTest extends RuleChecks {
    DecorrelateSubqueriesTest() {
        super(DecorrelateSubqueries.class, "decorrelate_subqueries");
    }

    @Test
    void testsBecomeSemiAndAntiJoins() {
        assertRewrites("SELECT a FROM r WHERE EXISTS (SELECT 1 FROM s WHERE s.a = r.a AND s.b <> r.b)", "semi(r, s)");
        assertRewrites("SELECT a FROM r WHERE NOT EXISTS (SELECT 1 FROM e WHERE e.a = r.a)", "anti(r, e)");
        assertRewrites("SELECT a FROM r WHERE b IN (SELECT b FROM s WHERE s.c < r.c)", "semi(r, s)");
        assertRewrites("SELECT a FROM r WHERE b > ALL (SELECT b FROM s WHERE s.a = r.a)", "anti(r, s)");
    }

    @Test
    void notInKeepsItsNulls() {
        assertRewrites("SELECT a FROM r WHERE a NOT IN (SELECT a FROM s)", "anti(r, s)");
        assertRewrites("SELECT a FROM r WHERE a NOT IN (SELECT a FROM e)", "anti(r, e)");
        assertRewrites("SELECT a FROM r WHERE (a, b) NOT IN (SELECT a, b FROM s)", "anti(r, s)");
        assertRewrites("SELECT a FROM r WHERE b NOT IN (SELECT b FROM s WHERE s.a = r.a)", "anti(r, s)");
    }

    @Test
    void inAsAValueIsAMarkJoinOnlyWhereTheTargetHasOne() {
        assertRewrites("SELECT a IN (SELECT a FROM s) FROM r", "left_mark(r, s)");
        assertRewrites(
                "SELECT a IN (SELECT a FROM s) FROM r", Rewritten.PLAIN, "inner(left(r, Aggregate(s)), Aggregate(s))");
        assertRewrites(
                "SELECT a IN (SELECT a FROM e) FROM r", Rewritten.PLAIN, "inner(left(r, Aggregate(e)), Aggregate(e))");
        assertRewrites(
                "SELECT a FROM r WHERE b = 1 OR a IN (SELECT a FROM s)",
                Rewritten.PLAIN,
                "Filter(left(r, Aggregate(s)))");
    }

    @Test
    void aggregatesAreGroupedByTheCorrelationWithoutReadingTheOuterSideAgain() {
        assertRewrites("SELECT a, (SELECT COUNT(*) FROM s WHERE s.a = r.a) FROM r", "left(r, Aggregate(s))");
        assertRewrites(
                "SELECT a, (SELECT COUNT(*) FROM s WHERE s.a = r.a GROUP BY s.a) FROM r", "left(r, Aggregate(s))");
        assertRewrites(
                "SELECT a, (SELECT COUNT(*) FROM s WHERE s.a = r.a HAVING COUNT(*) = 0) FROM r",
                "left(r, Aggregate(s))");
        assertRewrites("SELECT a FROM r WHERE b < (SELECT MAX(b) FROM s WHERE s.a = r.a)", "inner(r, Aggregate(s))");
        assertRewrites("SELECT a FROM r WHERE EXISTS (SELECT MAX(b) FROM e WHERE e.a = r.a)", "left(r, Aggregate(e))");
    }

    @Test
    void otherCorrelationsGoThroughTheOuterValues() {
        assertRewrites(
                "SELECT a, (SELECT COUNT(*) FROM s WHERE s.a < r.a) FROM r",
                "left(r, Aggregate(inner(Aggregate(r), s)))");
        assertRewrites(
                "SELECT a, (SELECT SUM(b) FROM s WHERE s.a < r.a OR r.a IS NULL) FROM r",
                "left(r, Aggregate(inner(Aggregate(r), s)))");
    }

    @Test
    void aLimitCountsForEachOuterRow() {
        assertRewrites(
                "SELECT a, (SELECT b FROM s WHERE s.a = r.a ORDER BY b DESC LIMIT 1) FROM r",
                "left(r, Filter(Window(s)))");
        assertRewrites(
                "SELECT * FROM r, LATERAL (SELECT c FROM s WHERE s.a = r.a ORDER BY c LIMIT 1 OFFSET 1) AS x",
                "inner(r, Filter(Window(s)))");
    }

    @Test
    void aScalarSubqueryMayBeTheConditionOrBeInAJoin() {
        assertRewrites(
                "SELECT a FROM r WHERE (SELECT COUNT(*) > 1 FROM s WHERE s.a = r.a)", "inner(r, Filter(Aggregate(s)))");
        assertRewrites(
                "SELECT a FROM r WHERE b = 3 OR (SELECT MIN(b) = 2 OR MAX(c) = 1 FROM s WHERE s.a = r.a)",
                "Filter(left(r, Aggregate(s)))");
        assertRewrites(
                "SELECT r.a FROM r JOIN t ON r.a = t.a AND t.b IN (SELECT b FROM s WHERE s.c = r.c)",
                "semi(inner(r, t), s)");
    }

    @Test
    void aWindowSeesOnlyItsOuterRowsMatches() {
        assertRewrites(
                "SELECT * FROM r, LATERAL (SELECT b, RANK() OVER (ORDER BY b) AS n FROM s WHERE s.a = r.a) AS x",
                "inner(r, Window(s))");
    }

    @Test
    void aLeftLateralJoinPadsConstants() {
        assertRewrites(
                "SELECT * FROM r LEFT JOIN LATERAL (SELECT 7 AS k FROM s WHERE s.a = r.a) AS x ON TRUE", "left(r, s)");
    }

    @Test
    void subqueriesMayReadAnyEnclosingQuery() {
        assertRewrites(
                "SELECT a FROM r WHERE EXISTS (SELECT 1 FROM s WHERE s.a = r.a AND s.b IN (SELECT b FROM t WHERE t.c > r.c))",
                "semi(r, semi(inner(Aggregate(r), s), inner(Aggregate(r), t)))");
    }

    @Test
    void severalRowsFailOnlyIfAnOuterRowFindsThem() {
        assertRewrites(
                "SELECT (SELECT b FROM s WHERE s.a = t.a) FROM t WHERE a IN (0, 3)",
                "left(Filter(t), Aggregate(inner(Aggregate(Filter(t)), s)))");
        RelNode plan = Rewritten.of(catalog.convert("SELECT (SELECT b FROM s WHERE s.a = t.a) FROM t"))
                .plan();
        assertThatThrownBy(() -> catalog.run(plan))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("one row");
    }

    @Test
    void divisionsRunOnlyOnRowsThatAnOuterRowMatches() {
        String aggregated = "SELECT (SELECT SUM(6 / s.b) FROM s WHERE s.a = t.a) FROM t WHERE a = 2";
        assertThat(catalog.run(Rewritten.of(catalog.convert(aggregated)).plan()).lines())
                .containsExactly("6");
        String compared = "SELECT a FROM t WHERE 1 < (SELECT 6 / MIN(s.b) FROM s WHERE s.a = t.a)";
        assertThat(catalog.run(Rewritten.of(catalog.convert(compared)).plan()).lines())
                .containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void anUncorrelatedSubqueryFailsOnlyIfARowTakesItsBranch() {
        assertOnOneAndTwo("CASE WHEN a * 2 = 7 THEN (SELECT b FROM s) ELSE a END", "1", "2");
        assertOnOneAndTwo("COALESCE(a + 1, (SELECT b FROM s))", "2", "3");
        assertOnOneAndTwo("CASE WHEN a * 2 = 7 THEN (SELECT SUM(6 / c) FROM s) ELSE a END", "1", "2");
        assertOnOneAndTwo("CASE WHEN a * 2 = 7 THEN (SELECT COUNT(*) FROM s WHERE 6 / c > 1) ELSE a END", "1", "2");
        assertOnOneAndTwo("CASE WHEN a * 2 = 7 THEN a IN (SELECT 6 / c FROM s) ELSE FALSE END", "false", "false");
        assertOnOneAndTwo("CASE WHEN a = 2 THEN 2 / (a - 1) IN (SELECT a FROM s) END", "NULL", "true");
        assertOnOneAndTwo("CASE WHEN a = 2 THEN (SELECT b + 1 FROM s WHERE a = 4) END", "NULL", "1");
        assertThatThrownBy(() -> assertOnOneAndTwo("CASE WHEN a = 2 THEN (SELECT b FROM s) END"))
                .hasMessageContaining("one row");
    }

    @Test
    void aCorrelatedScalarRunsOnlyForTheRowsThatTakeItsBranch() {
        String several = "(SELECT v FROM (VALUES (1, 5), (1, 6), (2, 7)) AS x (k, v) WHERE k = t.a)";
        assertOnOneAndTwo("CASE WHEN a = 2 THEN " + several + " ELSE 0 END", "0", "7");
        assertOnOneAndTwo("CASE WHEN a = 1 THEN 0 WHEN " + several + " = 7 THEN 1 END", "0", "1");
        assertOnOneAndTwo("CASE WHEN a > 0 THEN CASE WHEN a = 1 THEN 0 ELSE " + several + " END END", "0", "7");
        assertOnOneAndTwo("COALESCE(NULLIF(a, 2), " + several + ")", "1", "7");
        assertOnOneAndTwo(
                "CASE WHEN a <> 1 THEN (SELECT COUNT(*) FROM t AS u WHERE u.a = 2 / (t.a - 1)) ELSE 9 END", "9", "1");
        assertThatThrownBy(() -> assertOnOneAndTwo("CASE WHEN a = 1 THEN " + several + " END"))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("one row");
    }

    @Test
    void aSubqueryInTheConditionOfAnOuterJoinMovesToTheSideThatItReads() {
        for (String type : List.of("LEFT", "RIGHT", "FULL")) {
            RelNode query = catalog.convert("SELECT * FROM r " + type
                    + " JOIN s ON r.a = s.a AND r.b IN (SELECT a FROM t) AND EXISTS (SELECT 1 FROM t WHERE t.b = s.c)");
            Rewritten rewritten = Rewritten.of(query);
            assertThat(rewritten.shape()).doesNotContain("subquery");
            catalog.run(rewritten.plan()).assertSameRowsAs(catalog.run(query));
        }
        assertLeavesAlone("SELECT * FROM r LEFT JOIN s ON EXISTS (SELECT 1 FROM t WHERE t.a = r.a AND t.b = s.b)");
    }

    private void assertOnOneAndTwo(String expression, String... values) {
        RelNode query = catalog.convert("SELECT " + expression + " FROM t WHERE a IN (1, 2)");
        assertThat(catalog.run(Rewritten.of(query).plan()).lines()).containsExactlyInAnyOrder(values);
    }

    @Test
    void theResultOfAnAggregateIsComputedInItsCase() {
        String correlated =
                "SELECT CASE WHEN a = 2 THEN (SELECT 6 / (MIN(s.a) - 1) FROM s WHERE s.a = t.a) ELSE 0 END FROM t WHERE a IN (1, 2)";
        assertThat(catalog.run(Rewritten.of(catalog.convert(correlated)).plan()).lines())
                .containsExactlyInAnyOrder("0", "6");
        String alone = "SELECT COALESCE(a, (SELECT 1 / COUNT(*) FROM e)) FROM t WHERE a = 2";
        assertThat(catalog.run(Rewritten.of(catalog.convert(alone)).plan()).lines())
                .containsExactly("2");
        assertRewrites(
                "SELECT CASE WHEN a > 1 THEN (SELECT COUNT(*) + MAX(b) FROM s WHERE s.a = r.a) END FROM r",
                "left(r, Aggregate(s))");
    }

    @Test
    void anOuterSideThatMayDifferIsNotReadTwice() {
        assertLeavesAlone("SELECT (SELECT COUNT(*) FROM s WHERE s.a < x.a) FROM (SELECT a FROM t LIMIT 9) AS x");
        assertLeavesAlone("SELECT (SELECT COUNT(*) FROM s WHERE s.a = r.a AND RANDOM() < 2) FROM r");
    }
}
