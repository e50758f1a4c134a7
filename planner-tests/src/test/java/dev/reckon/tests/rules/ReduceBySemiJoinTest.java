package dev.reckon.tests.rules;

import dev.reckon.rules.ReduceBySemiJoin;
import org.junit.jupiter.api.Test;

class ReduceBySemiJoinTest extends RuleChecks {
    ReduceBySemiJoinTest() {
        super(ReduceBySemiJoin.class, "reduce_by_semi_join");
    }

    @Test
    void filtersAnAggregateByTheKeysThatCanMatch() {
        assertRewrites(
                "SELECT a, (SELECT COUNT(*) FROM s WHERE s.a = r.a) FROM r WHERE b = 1",
                "left(Filter(r), Aggregate(semi(s, Filter(r))))");
        assertRewrites(
                "SELECT * FROM (SELECT a, SUM(b) FROM s GROUP BY a) AS g JOIN e ON e.a = g.a",
                "inner(Aggregate(semi(s, e)), e)");
    }

    @Test
    void filtersASubqueryThatHasJoins() {
        assertRewrites(
                "SELECT a FROM t WHERE NOT EXISTS (SELECT 1 FROM r LEFT JOIN s ON r.b = s.b WHERE r.a = t.a)",
                "anti(t, semi(left(r, s), t))");
    }

    @Test
    void keepsGroupsThatAreReturnedOrRolledUp() {
        assertLeavesAlone("SELECT * FROM (SELECT a, SUM(b) FROM s GROUP BY a) AS g LEFT JOIN t ON t.a = g.a");
        assertLeavesAlone("SELECT * FROM t JOIN (SELECT a, SUM(b) FROM s GROUP BY ROLLUP (a)) AS g ON t.a = g.a");
        assertLeavesAlone(
                "SELECT * FROM r JOIN (SELECT a, SUM(b) FROM s GROUP BY a) AS g ON r.a IS NOT DISTINCT FROM g.a");
    }

    @Test
    void doesNotCopyASideThatMayDiffer() {
        assertLeavesAlone(
                "SELECT * FROM (SELECT a FROM t LIMIT 9) AS x JOIN (SELECT a, SUM(b) FROM s GROUP BY a) AS g ON x.a = g.a");
    }
}
