package dev.reckon.tests.kit;

import static dev.reckon.testing.PlanAssert.assertThat;
import static dev.reckon.testing.PlanPattern.anything;
import static dev.reckon.testing.PlanPattern.scan;
import static org.apache.calcite.rel.core.JoinRelType.INNER;
import static org.apache.calcite.rel.core.JoinRelType.LEFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.rules.plan.NodeRule;
import dev.reckon.testing.PlanPattern;
import dev.reckon.testing.RuleTester;
import dev.reckon.testing.TestCatalog;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.rules.CoreRules;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TestKitTest {
    private static final String JOIN = "SELECT a.k FROM a JOIN b ON a.k = b.k WHERE a.v = 1";

    @AutoClose
    private static final TestCatalog CATALOG = new TestCatalog()
            .table("a", "k INTEGER, v INTEGER", "(1, 1), (2, 2), (NULL, 1)")
            .table("b", "k INTEGER", "(1), (2), (NULL)");

    @Test
    void matchesWholePlansAndParts() {
        assertThat(CATALOG.convert(JOIN))
                .hasShape(scan("a").join(anything(), INNER).filter())
                .contains(scan("b"))
                .doesNotContain(anything().join(anything(), LEFT));
    }

    @Test
    void aFailureShowsTheFirstMismatchAndThePlan() {
        assertThatThrownBy(() -> assertThat(CATALOG.convert(JOIN))
                        .hasShape(scan("a").join(scan("c"), INNER).filter()))
                .hasMessageContainingAll("expected scan(\"c\")\n but found scan(\"b\")", "LogicalJoin(condition=");
        assertThatThrownBy(() -> assertThat(CATALOG.convert(JOIN)).contains(scan("c")))
                .hasMessageContaining("No part");
        assertThatThrownBy(() -> assertThat(CATALOG.convert(JOIN)).doesNotContain(scan("a")))
                .hasMessageContaining("A part");
    }

    @Test
    void printsThePatternOfAPlanAsCode() {
        RelNode plan = CATALOG.convert(JOIN + " UNION SELECT max(k) FROM b");

        assertThat(PlanPattern.of(plan))
                .hasToString("scan(\"a\").join(scan(\"b\"), INNER).filter().into(\"Union\", scan(\"b\").aggregate())");
        assertThat(plan)
                .hasShape(scan("a")
                        .join(scan("b"), INNER)
                        .filter()
                        .into("Union", scan("b").aggregate()));
    }

    @Test
    void theRuleTesterPassesASoundRule() {
        RuleTester tester = new RuleTester(CATALOG, CoreRules.FILTER_INTO_JOIN);

        tester.assertFires(JOIN).hasShape(scan("a").filter().join(scan("b"), INNER));
        tester.assertDoesNotFire("SELECT * FROM a WHERE v = 1");
        assertThatThrownBy(() -> tester.assertDoesNotFire(JOIN)).hasMessageContaining("should not fire");
    }

    @Test
    void theRuleTesterCatchesARuleThatChangesTheRows() {
        assertThatThrownBy(() -> new RuleTester(CATALOG, new DropFilter()).assertFires(JOIN))
                .hasMessageContaining("Expected 1 row");
    }

    private static final class DropFilter extends NodeRule<Filter> {
        DropFilter() {
            super(Filter.class);
        }

        @Override
        protected RelNode rewrite(Filter filter) {
            return filter.getInput();
        }
    }
}
