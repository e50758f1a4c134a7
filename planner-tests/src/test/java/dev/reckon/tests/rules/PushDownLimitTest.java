package dev.reckon.tests.rules;

import dev.reckon.rules.PushDownLimit;
import org.junit.jupiter.api.Test;

class PushDownLimitTest extends RuleChecks {
    PushDownLimitTest() {
        super(PushDownLimit.class, "push_down_limit");
    }

    @Test
    void limitsEachBranchOfAUnionAll() {
        assertRewrites(
                "SELECT a FROM r UNION ALL SELECT a FROM s UNION ALL SELECT a FROM e ORDER BY a DESC LIMIT 2 OFFSET 3",
                "Sort(Union(Union(Sort(r), Sort(s)), Sort(e)))");
    }

    @Test
    void limitsThePreservedSide() {
        assertRewrites("SELECT r.a FROM r LEFT JOIN s ON r.a = s.a ORDER BY r.a LIMIT 3", "Sort(left(Sort(r), s))");
        assertRewrites("SELECT s.b FROM r RIGHT JOIN s ON r.a = s.a ORDER BY s.b LIMIT 2", "Sort(right(r, Sort(s)))");
    }

    @Test
    void stopsAtWhatRemovesOrReadsOtherRows() {
        assertLeavesAlone("SELECT a FROM r UNION SELECT a FROM s ORDER BY a LIMIT 3");
        assertLeavesAlone("SELECT r.a FROM r JOIN s ON r.a = s.a ORDER BY r.a LIMIT 1");
        assertLeavesAlone("SELECT s.b FROM r LEFT JOIN s ON r.a = s.a ORDER BY s.b LIMIT 1");
        assertLeavesAlone("SELECT r.a, COUNT(*) OVER () FROM r LEFT JOIN s ON r.a = s.a ORDER BY r.a LIMIT 1");
    }
}
