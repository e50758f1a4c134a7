package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.rules.FoldConstants;
import org.junit.jupiter.api.Test;

class FoldConstantsTest extends RuleChecks {
    FoldConstantsTest() {
        super(FoldConstants.class, "fold_constants");
    }

    @Test
    void computesConstants() {
        assertRewrites("SELECT a FROM r WHERE 1 + 1 = 2 OR b = 1", "r");
        assertRewrites("SELECT a FROM r WHERE b = 1 AND 2 * 2 = 5", "Values");
        assertRewrites("SELECT a FROM r WHERE 1 + CAST(NULL AS INTEGER) = 1", "Values");
    }

    @Test
    void dropsBranchesThatConstantsDecide() {
        String sql =
                "SELECT CASE WHEN 1 > 2 THEN a WHEN 2 > 1 THEN b ELSE c END AS x, COALESCE(NULL, 2 + 3, a) AS y FROM r";
        assertRewrites(sql, "r");
        assertThat(Rewritten.of(catalog.convert(sql)).toString()).contains("x=[$1], y=[5]");
    }

    @Test
    void leavesWhatFailsOrVaries() {
        String guarded = "SELECT CASE WHEN a > 9 THEN 1 / 0 END FROM r";
        assertThat(Rewritten.of(catalog.convert(guarded)).toString()).contains("/(1, 0)");
        assertLeavesAlone("SELECT a FROM r WHERE RANDOM() < 2.0E0 AND CURRENT_DATE > DATE '2000-01-01'");
    }
}
