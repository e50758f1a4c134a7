package dev.reckon.tests.rules;

import dev.reckon.rules.ConvertJoinToSemiJoin;
import org.junit.jupiter.api.Test;

class ConvertJoinToSemiJoinTest extends RuleChecks {
    ConvertJoinToSemiJoinTest() {
        super(ConvertJoinToSemiJoin.class, "convert_join_to_semi_join");
    }

    @Test
    void eitherSideMayOnlyBeTested() {
        assertRewrites("SELECT DISTINCT r.b FROM r JOIN s ON r.a = s.a AND r.c <> s.c", "Aggregate(semi(r, s))");
        assertRewrites("SELECT MAX(s.b), COUNT(DISTINCT s.c) FROM e JOIN s ON e.a = s.a", "Aggregate(semi(s, e))");
        assertRewrites("SELECT a FROM t WHERE a IN (SELECT r.b FROM r JOIN s ON r.a = s.a)", "semi(t, semi(r, s))");
    }

    @Test
    void aDistinctOnTheKeysGoes() {
        assertRewrites("SELECT r.b FROM r JOIN (SELECT DISTINCT a FROM s) AS d ON r.a = d.a", "semi(r, s)");
        assertLeavesAlone("SELECT r.b FROM r JOIN (SELECT DISTINCT a, b FROM s) AS d ON r.a = d.a");
    }

    @Test
    void repeatsThatAreCountedStay() {
        assertLeavesAlone("SELECT r.b FROM r JOIN s ON r.a = s.a");
        assertLeavesAlone("SELECT SUM(r.b) FROM r JOIN s ON r.a = s.a");
        assertLeavesAlone("SELECT DISTINCT COUNT(*) OVER (PARTITION BY r.b) FROM r JOIN s ON r.a = s.a");
        assertLeavesAlone("SELECT r.b FROM r JOIN s ON r.a = s.a EXCEPT ALL SELECT b FROM t");
    }

    @Test
    void aTableThatLinksTwoOthersStays() {
        assertLeavesAlone("SELECT DISTINCT r.b, t.b FROM r, t, s WHERE r.a = s.a AND t.a = s.b");
    }
}
