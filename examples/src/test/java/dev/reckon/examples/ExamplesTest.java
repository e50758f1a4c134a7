package dev.reckon.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.stats.StatisticsProvider;
import java.sql.SQLException;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.Programs;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
    private static final String SALES = """
            SELECT r.name, count(*), sum(o.total)
            FROM regions r LEFT JOIN customers c ON c.region = r.id JOIN orders o ON o.customer = c.id
            WHERE r.name <> 'region 2' GROUP BY r.name""";

    @AutoClose
    private final Shop shop;

    ExamplesTest() throws SQLException {
        shop = new Shop();
    }

    @Test
    void singleRulesRunInAHepPlanner() throws Exception {
        RelNode plan = SingleRules.optimize(shop.convert(SALES));

        assertThat(RelOptUtil.toString(plan))
                .doesNotContain("joinType=[left]")
                .containsPattern("Filter.*\n *JdbcTableScan");
        assertThat(shop.run(plan)).hasSize(3).hasSameElementsAs(shop.runDirectly(SALES));
    }

    @Test
    void calcitesPlannerWorksFromReckonsEstimates() throws Exception {
        RelNode join = shop.convert("SELECT * FROM orders o JOIN customers c ON o.customer = c.id");
        RelNode sales = shop.convert(SALES);
        BetterEstimates estimates = new BetterEstimates(shop.statistics());

        assertThat(join.getCluster().getMetadataQuery().getRowCount(join)).isLessThan(2_000);
        estimates.useFor(join);
        assertThat(join.getCluster().getMetadataQuery().getRowCount(join)).isBetween(4_000.0, 6_000.0);

        estimates.useFor(sales);
        assertThat(shop.run(shop.plan(sales, Programs.ofRules(Programs.RULE_SET))))
                .hasSameElementsAs(shop.runDirectly(SALES));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SALES,
                "SELECT id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer = c.id AND o.total > 90)",
                "SELECT c.id, (SELECT max(total) FROM orders o WHERE o.customer = c.id) FROM customers c WHERE region IN (SELECT id FROM regions WHERE id > 2)",
                "SELECT region, rank() OVER (ORDER BY count(*), region) FROM customers c JOIN orders o ON o.customer = c.id GROUP BY region"
            })
    void theWholeOptimizerRunsWithStatisticsAndWithout(String sql) throws Exception {
        for (StatisticsProvider statistics : new StatisticsProvider[] {shop.statistics(), StatisticsProvider.NONE}) {
            RelNode plan = shop.plan(shop.convert(sql), WholeOptimizer.program(statistics));

            assertThat(shop.run(plan)).isNotEmpty().containsExactlyInAnyOrderElementsOf(shop.runDirectly(sql));
        }
    }

    @Test
    void theOptimizerBringsNoEngineAndNoCommandLine() {
        assertThatThrownBy(() -> Class.forName("org.duckdb.DuckDBDriver")).isInstanceOf(ClassNotFoundException.class);
        assertThatThrownBy(() -> Class.forName("picocli.CommandLine")).isInstanceOf(ClassNotFoundException.class);
    }
}
