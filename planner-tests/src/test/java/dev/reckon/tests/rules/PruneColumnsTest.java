package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.rules.PruneColumns;
import org.junit.jupiter.api.Test;

class PruneColumnsTest extends RuleChecks {
    PruneColumnsTest() {
        super(PruneColumns.class, "prune_columns");
    }

    @Test
    void scansGiveOnlyWhatIsRead() {
        String sql = "SELECT r.b FROM r JOIN s ON r.a = s.c WHERE s.a > 0";
        assertRewrites(sql, "inner(r, Filter(s))");
        assertThat(Rewritten.of(catalog.convert(sql), session(), Rewritten.PLAIN)
                        .toString())
                .contains("Project(a=[$0], b=[$1])", "Project(c=[$2])");
    }

    @Test
    void unreadWorkGoes() {
        assertRewrites("SELECT a FROM (SELECT a, RANK() OVER (ORDER BY b) FROM r) AS w", "r");
        assertRewrites("SELECT 1 FROM (SELECT MAX(a) FROM e) AS g", "Values");
        assertRewrites("SELECT a FROM (SELECT a, a IN (SELECT a FROM s) FROM r) AS m", "r");
    }

    @Test
    void rowsAreStillCountedWhenNoColumnIsRead() {
        assertRewrites(
                "SELECT COUNT(*) FROM (SELECT * FROM r UNION ALL SELECT * FROM s) AS u, t",
                "Aggregate(inner(Union(r, s), t))");
        assertRewrites(
                "SELECT COUNT(*) FROM (SELECT a, b, SUM(c) FROM r GROUP BY ROLLUP (a, b)) AS g",
                "Aggregate(Aggregate(r))");
    }

    @Test
    void columnsThatDecideWhichRowsThereAreStay() {
        assertRewrites("SELECT x.a FROM (SELECT * FROM r UNION SELECT * FROM s) AS x, e", "inner(Union(r, s), e)");
        assertRewrites("SELECT a FROM (SELECT * FROM t ORDER BY c DESC LIMIT 1) AS x", "Sort(t)");
    }
}
