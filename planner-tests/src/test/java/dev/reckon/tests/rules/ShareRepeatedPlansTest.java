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
    void copiesUnderDifferentFiltersStayApart() {
        assertLeavesAlone(
                "WITH g AS (SELECT a, SUM(b) AS n FROM r GROUP BY a) SELECT * FROM g AS x, g AS y WHERE x.a = 1 AND y.a = 2");
    }

    @Test
    void scansAndRandomRowsAreNotShared() {
        assertLeavesAlone("WITH f AS (SELECT a FROM r WHERE b = 1) SELECT * FROM f AS x, f AS y");
        assertLeavesAlone(
                "SELECT * FROM (SELECT MAX(a) FROM r WHERE RANDOM() < 2) AS x, (SELECT MAX(a) FROM r WHERE RANDOM() < 2) AS y");
    }
}
