package dev.reckon.tests.rules;

import dev.reckon.rules.SimplifyOuterJoins;
import org.junit.jupiter.api.Test;

class SimplifyOuterJoinsTest extends RuleChecks {
    SimplifyOuterJoinsTest() {
        super(SimplifyOuterJoins.class, "simplify_outer_joins");
    }

    @Test
    void filtersRejectPadding() {
        assertRewrites("SELECT * FROM r LEFT JOIN s ON r.a = s.a WHERE s.b > 1 OR s.c > 1", "inner(r, Filter(s))");
        assertRewrites("SELECT * FROM r FULL JOIN s ON r.a = s.a WHERE r.b > 1", "left(Filter(r), s)");
        assertRewrites("SELECT * FROM e RIGHT JOIN s ON e.a = s.a WHERE e.b IS NOT NULL", "inner(Filter(e), s)");
        assertRewrites("SELECT * FROM r LEFT JOIN s ON r.a = s.a WHERE COALESCE(s.b, 0) > 0", "inner(r, Filter(s))");
    }

    @Test
    void joinsAboveRejectPadding() {
        assertRewrites("SELECT * FROM r LEFT JOIN s ON r.a = s.a JOIN t ON t.a = s.b", "inner(inner(r, s), t)");
        assertRewrites(
                "SELECT * FROM t JOIN (SELECT s.b FROM r LEFT JOIN s ON r.a = s.a GROUP BY s.b) AS g ON t.a = g.b",
                "inner(t, Aggregate(inner(r, s)))");
    }

    @Test
    void aColumnThatBecomesNotNullKeepsItsType() {
        assertRewrites(
                "SELECT * FROM r LEFT JOIN (SELECT a, COUNT(*) AS n FROM s GROUP BY a) AS g ON r.a = g.a WHERE n > 1",
                "inner(r, Filter(Aggregate(s)))");
    }

    @Test
    void conditionsThatPaddingCanPassChangeNothing() {
        assertLeavesAlone("SELECT * FROM r LEFT JOIN s ON r.a = s.a WHERE COALESCE(s.b, 9) > 1");
        assertLeavesAlone("SELECT * FROM r LEFT JOIN s ON r.a = s.a WHERE s.b > 1 OR r.b > 1");
        assertLeavesAlone("SELECT * FROM r LEFT JOIN s ON r.a = s.a WHERE GREATEST(s.b, r.b) > 1");
        assertLeavesAlone("SELECT * FROM r LEFT JOIN s ON r.a = s.a LEFT JOIN t ON t.a = s.b");
    }

    @Test
    void windowsSeeThePaddedRows() {
        assertLeavesAlone(
                "SELECT * FROM (SELECT s.b, COUNT(*) OVER () AS n FROM r LEFT JOIN s ON r.a = s.a) AS w WHERE b > 1");
    }
}
