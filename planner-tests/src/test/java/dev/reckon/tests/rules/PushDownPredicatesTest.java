package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.rules.PushDownPredicates;
import org.junit.jupiter.api.Test;

class PushDownPredicatesTest extends RuleChecks {
    PushDownPredicatesTest() {
        super(PushDownPredicates.class, "push_down_predicates");
    }

    @Test
    void conjunctsReachScansAndJoins() {
        assertRewrites(
                "SELECT r.a FROM r, s, t WHERE r.a = s.a AND s.b = t.b AND t.c > 1 AND r.b = 1",
                "inner(inner(Filter(r), s), Filter(t))");
    }

    @Test
    void outerJoinsKeepTheirPadding() {
        assertRewrites(
                "SELECT * FROM r LEFT JOIN s ON r.a = s.a AND r.b = 1 AND s.b = 2 WHERE r.c > 0 AND s.c IS NULL",
                "Filter(left(Filter(r), Filter(s)))");
        assertLeavesAlone("SELECT * FROM r FULL JOIN s ON r.a = s.a AND r.b = 1 WHERE s.c IS NULL");
    }

    @Test
    void onlyKeysOfEveryGroupingSetPassAnAggregate() {
        assertRewrites(
                "SELECT * FROM (SELECT a, COUNT(*) AS n FROM r GROUP BY a) AS g WHERE a > 0 AND n > 1",
                "Filter(Aggregate(Filter(r)))");
        assertRewrites(
                "SELECT * FROM (SELECT a, b FROM r GROUP BY a, ROLLUP (b)) AS g WHERE a > 0 AND b IS NULL",
                "Filter(Aggregate(Filter(r)))");
    }

    @Test
    void onlyPartitionKeysPassAWindow() {
        assertRewrites(
                "SELECT * FROM (SELECT a, b, COUNT(*) OVER (PARTITION BY a) FROM r) AS w WHERE a > 0 AND b = 1",
                "Filter(Window(Filter(r)))");
    }

    @Test
    void everyBranchOfASetOperationIsFiltered() {
        assertRewrites(
                "SELECT * FROM (SELECT a FROM r EXCEPT SELECT a FROM e) AS u WHERE a > 0",
                "Minus(Filter(r), Filter(e))");
        assertRewrites(
                "SELECT * FROM (SELECT a, 'r' AS k FROM r UNION ALL SELECT a, 's' FROM s) AS u WHERE k = 's'",
                "Union(Values, s)");
    }

    @Test
    void limitsAndRandomValuesStopAConjunct() {
        assertLeavesAlone("SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 2) AS x WHERE a > 0");
        assertLeavesAlone("SELECT a FROM (SELECT a, RANDOM() AS p FROM r) AS x WHERE p < 2");
    }

    @Test
    void aComputedDivisionIsNotRunOnRowsThatAJoinRemoves() {
        String sql = "SELECT q FROM (SELECT 6 / s.b AS q FROM s JOIN t ON s.a = t.a) AS x WHERE q > 1";
        Rewritten rewritten = Rewritten.of(catalog.convert(sql));
        assertThat(rewritten.shape()).isEqualTo("Filter(inner(s, t))");
    }
}
