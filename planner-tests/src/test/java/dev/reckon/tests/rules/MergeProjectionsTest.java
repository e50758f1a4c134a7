package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.rules.MergeProjections;
import org.junit.jupiter.api.Test;

class MergeProjectionsTest extends RuleChecks {
    MergeProjectionsTest() {
        super(MergeProjections.class, "merge_projections");
    }

    @Test
    void mergesWhatIsReadOnce() {
        String sql = "SELECT x * 2 AS y FROM (SELECT a + b AS x FROM r) AS p";
        assertRewrites(sql, "r");
        assertThat(Rewritten.of(catalog.convert(sql)).toString()).startsWith("LogicalProject(y=[*(+($0, $1), 2)])");
    }

    @Test
    void computesNothingTwice() {
        assertLeavesAlone("SELECT x - x FROM (SELECT RANDOM() AS x FROM r) AS p");
        assertLeavesAlone("SELECT x * x FROM (SELECT a + b AS x FROM r) AS p");
    }

    @Test
    void doesNotNestWindows() {
        assertLeavesAlone("SELECT SUM(n) OVER () FROM (SELECT RANK() OVER (ORDER BY a) AS n FROM r) AS p");
    }
}
