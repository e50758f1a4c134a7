package dev.reckon.tests.rules;

import dev.reckon.rules.ShareRepeatedPlans;
import org.junit.jupiter.api.Test;

class ShareRepeatedPlansTest extends RuleChecks {
    ShareRepeatedPlansTest() {
        super(ShareRepeatedPlans.class, "share_subplans");
    }

    @Test
    void readersMayReadDifferentColumns() {
        assertRewrites(
                "WITH g AS (SELECT a, MIN(b) AS lo, MAX(c) AS hi FROM r GROUP BY a) SELECT x.lo, y.hi FROM g AS x JOIN g AS y ON x.a < y.a",
                "inner(SharedPlan(Aggregate(r)), SharedPlan(Aggregate(r)))");
        assertRewrites(
                "WITH g AS (SELECT a, COUNT(*) AS n FROM e GROUP BY a) SELECT a FROM g WHERE n = (SELECT MAX(n) FROM g)",
                "inner(SharedPlan(Aggregate(e)), Aggregate(SharedPlan(Aggregate(e))))");
    }

    @Test
    void whatEveryReaderDiscardsIsNotComputed() {
        String sql =
                "WITH g AS (SELECT a, SUM(b) AS n FROM r GROUP BY a) SELECT * FROM g AS x, g AS y WHERE x.a = 1 AND ";
        assertRewrites(
                sql + "y.a IS NULL",
                "inner(Filter(SharedPlan(Aggregate(Filter(r)))), Filter(SharedPlan(Aggregate(Filter(r)))))");
        assertRewrites(sql + "y.n > 1", "inner(Filter(SharedPlan(Aggregate(r))), Filter(SharedPlan(Aggregate(r))))");
    }

    @Test
    void joinsAreSharedOnlyUnderTheSameFilters() {
        String sql = "WITH j AS (SELECT r.b, s.c FROM r, s WHERE r.a = s.a) SELECT * FROM j AS x, j AS y WHERE x.b = ";
        assertRewrites(sql + "y.c", "inner(SharedPlan(inner(r, s)), SharedPlan(inner(r, s)))");
        assertLeavesAlone(sql + "1");
    }

    @Test
    void scansAndRandomRowsAreNotShared() {
        assertLeavesAlone("WITH f AS (SELECT a FROM r WHERE b = 1) SELECT * FROM f AS x, f AS y");
        assertLeavesAlone(
                "SELECT * FROM (SELECT MAX(a) FROM r WHERE RANDOM() < 2) AS x, (SELECT MAX(a) FROM r WHERE RANDOM() < 2) AS y");
    }
}
