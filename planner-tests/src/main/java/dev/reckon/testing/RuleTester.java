package dev.reckon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/**
 * Tests one rule by itself in a {@code HepPlanner}. Whenever it fires, the column types and the rows must stay the
 * same, and the rule must come to rest.
 *
 * {@snippet :
 * new RuleTester(catalog, CoreRules.FILTER_INTO_JOIN)
 *         .assertFires("SELECT * FROM a JOIN b ON a.k = b.k WHERE a.v = 1")
 *         .hasShape(scan("a").filter().join(scan("b"), INNER));
 * }
 */
public final class RuleTester {
    private static final int MOST_FIRINGS = 1_000;

    private final TestCatalog catalog;
    private final RelOptRule rule;

    /** Tests a rule on queries over a catalog. */
    public RuleTester(TestCatalog catalog, RelOptRule rule) {
        this.catalog = catalog;
        this.rule = rule;
    }

    /** Fails unless the rule changes the query, and rightly. Returns assertions on the result. */
    @CanIgnoreReturnValue
    public PlanAssert assertFires(String sql) {
        RelNode before = catalog.convert(sql);
        RelNode after = apply(before);
        String shown = RelOptUtil.toString(after);

        assertThat(shown).as("%s should fire", rule).isNotEqualTo(RelOptUtil.toString(before));
        assertThat(RelOptUtil.toString(apply(after)))
                .as("%s should come to rest", rule)
                .isEqualTo(shown);
        assertThat(columnTypes(after)).as("the column types after %s", rule).isEqualTo(columnTypes(before));
        assertThat(catalog.run(after).differenceFrom(catalog.run(before)))
                .as("the rows of%n%s", shown)
                .isEmpty();
        return PlanAssert.assertThat(after);
    }

    /** Fails if the rule changes the query. */
    public void assertDoesNotFire(String sql) {
        RelNode before = catalog.convert(sql);
        assertThat(RelOptUtil.toString(apply(before)))
                .as("%s should not fire", rule)
                .isEqualTo(RelOptUtil.toString(before));
    }

    private RelNode apply(RelNode plan) {
        HepPlanner planner = new HepPlanner(HepProgram.builder()
                .addMatchLimit(MOST_FIRINGS)
                .addRuleInstance(rule)
                .build());
        planner.setRoot(plan);
        return planner.findBestExp();
    }

    private static List<String> columnTypes(RelNode plan) {
        return plan.getRowType().getFieldList().stream()
                .map(field -> field.getType().getFullTypeString())
                .toList();
    }
}
