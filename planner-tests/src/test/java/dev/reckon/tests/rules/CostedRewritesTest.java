package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.costed.CostedRewrites;
import dev.reckon.optimizer.rewrite.StandardPhases;
import dev.reckon.rules.InlineSharedPlans;
import dev.reckon.rules.ShareRepeatedPlans;
import dev.reckon.rules.plan.SharedPlan;
import dev.reckon.testing.TestCatalog;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The optimizer makes each rewrite that can lose where the data favour it, and only there. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CostedRewritesTest {
    private final TestCatalog catalog = new TestCatalog()
            .tableAs("parts", "SELECT range AS id, range % 100 AS brand FROM range(20000)")
            .tableAs(
                    "sales",
                    "SELECT range AS id, range % 20000 AS part, range % 10 AS shop, range % 47 AS units FROM range(200000)");

    @AfterAll
    void close() {
        catalog.close();
    }

    @Test
    void aSelectiveSideReducesAnAggregate() {
        String sql =
                "SELECT COUNT(*) FROM parts AS p WHERE %s AND brand < (SELECT AVG(units) FROM sales WHERE part = p.id)";
        assertThat(catalog.assertRightOnAndOff(sql.formatted("brand = 7"), CostedRewrites.REDUCTION))
                .isTrue();
        assertThat(catalog.assertRightOnAndOff(sql.formatted("brand <> 7"), CostedRewrites.REDUCTION))
                .isFalse();
    }

    @Test
    void aJoinThatMultipliesRowsBecomesASemiJoin() {
        String sql = "SELECT COUNT(DISTINCT p.brand) FROM parts AS p JOIN sales AS s ON p.id = s.%s WHERE s.units > 3";
        assertThat(catalog.assertRightOnAndOff(sql.formatted("part"), CostedRewrites.SEMI_JOINS))
                .isTrue();
        assertThat(catalog.assertRightOnAndOff(sql.formatted("id"), CostedRewrites.SEMI_JOINS))
                .isFalse();
    }

    @Test
    void theFirstRowsOfLargeGroupsComeFromAnAggregate() {
        String sql =
                "SELECT SUM(units) FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY id DESC) AS n FROM sales) AS w WHERE n = 1";
        assertThat(catalog.assertRightOnAndOff(sql.formatted("shop"), CostedRewrites.FIRST_ROWS))
                .isTrue();
        assertThat(catalog.assertRightOnAndOff(sql.formatted("id + 1"), CostedRewrites.FIRST_ROWS))
                .isFalse();
    }

    @Test
    void aSmallResultIsSharedAndALargeOneInlined() {
        String sql = "WITH w AS (%s) SELECT COUNT(*) FROM w WHERE n > (SELECT AVG(n) FROM w)";
        String totals = "SELECT shop, SUM(units) AS n FROM sales GROUP BY shop";
        String pairs = "SELECT a.id AS n FROM parts AS a JOIN parts AS b ON a.brand = b.brand";
        assertThat(catalog.assertRightOnAndOff(sql.formatted(totals), StandardPhases.SHARE_SUBPLANS))
                .isTrue();
        assertThat(catalog.assertRightOnAndOff(sql.formatted(pairs), StandardPhases.SHARE_SUBPLANS))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id AS n FROM sales ORDER BY shop LIMIT 100000",
                "SELECT ROW_NUMBER() OVER (ORDER BY shop) AS n FROM sales"
            })
    void rowsThatCouldDifferAreSharedWhateverItCosts(String rows) {
        RelNode query = catalog.convert("WITH w AS (" + rows + ") SELECT n FROM w EXCEPT SELECT n FROM w");
        RelNode shared = new ShareRepeatedPlans(false).apply(query);
        assertThat(SharedPlan.readIn(new InlineSharedPlans((_, _) -> false).apply(shared)))
                .hasSize(1);
    }
}
