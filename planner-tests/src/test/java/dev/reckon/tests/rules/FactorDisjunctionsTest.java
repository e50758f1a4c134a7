package dev.reckon.tests.rules;

import dev.reckon.rules.FactorDisjunctions;
import org.junit.jupiter.api.Test;

class FactorDisjunctionsTest extends RuleChecks {
    FactorDisjunctionsTest() {
        super(FactorDisjunctions.class, "factor_disjunctions");
    }

    @Test
    void commonConjunctsComeOut() {
        assertRewrites(
                "SELECT r.a FROM r, s WHERE (r.a = s.a AND r.c = 1 AND r.b = 1) OR (s.a = r.a AND s.b = 2 AND r.c = 1)",
                "inner(Filter(r), s)");
        assertRewrites("SELECT r.a FROM r LEFT JOIN s ON (s.b = 2 AND r.a = s.a) OR s.b = 2", "left(r, Filter(s))");
    }

    @Test
    void aDivisionStaysBehindItsGuards() {
        assertLeavesAlone("SELECT a FROM r WHERE (c <> 0 AND 6 / c > 2) OR (c > 5 AND 6 / c > 2)");
    }
}
