package dev.reckon.tests.order;

import static dev.reckon.testing.PlanAssert.assertThat;
import static dev.reckon.testing.PlanPattern.anything;
import static dev.reckon.testing.PlanPattern.scan;
import static org.apache.calcite.rel.core.JoinRelType.INNER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.PlanPattern;
import dev.reckon.testing.TestCatalog;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinnedOrderTest {
    /** As written, it starts with the join that multiplies its rows, and builds on the larger side. */
    private static final String BODY =
            " * FROM medium JOIN large ON medium.g = large.g JOIN small ON small.k = medium.k";

    private static final PlanPattern AS_WRITTEN =
            scan("medium").hashJoin(scan("large"), INNER).hashJoin(scan("small"), INNER);

    private static final PlanPattern CHEAPEST =
            scan("large").hashJoin(scan("medium").hashJoin(scan("small"), INNER), INNER);

    @AutoClose
    private static final TestCatalog TABLES = new TestCatalog()
            .tableAs("large", "SELECT i::INT id, (i % 10)::INT g FROM range(2000) t(i)")
            .tableAs("medium", "SELECT i::INT k, (i % 10)::INT g FROM range(200) t(i)")
            .table("small", "k INTEGER", "(0), (99), (199)");

    @ParameterizedTest
    @CsvSource({"automatic, by exact search", "linearized, by linearized search", "greedy, greedily"})
    void eachStrategyRunsItsOwnSearch(String strategy, String note) {
        Plan plan = TABLES.assertRight("SELECT" + BODY, Session.defaults().with("join_reordering_strategy", strategy));

        assertThat(plan.rel()).hasShape(CHEAPEST);
        assertThat(plan.explain(ExplainFormat.TEXT)).contains("ordered " + note);
    }

    @Test
    void theStrategyNoneKeepsTheOrderAndTheSides() {
        Plan plan = TABLES.assertRight("SELECT" + BODY, Session.defaults().with("join_reordering_strategy", "none"));

        assertThat(plan.rel()).hasShape(AS_WRITTEN);
        assertThat(plan.explain(ExplainFormat.TEXT)).contains("because join_reordering_strategy is none");
    }

    @Test
    void soDoesTheOrderedHint() {
        Plan plan = TABLES.assertRight("SELECT /*+ ORDERED */" + BODY);

        assertThat(plan.rel()).hasShape(AS_WRITTEN);
        assertThat(plan.explain(ExplainFormat.TEXT)).contains("because of the ORDERED hint");
    }

    @Test
    void theOrderedHintHoldsUnderAnAggregateAndASort() {
        Plan plan = TABLES.assertRight("SELECT /*+ ORDERED */" + BODY.replace("*", "max(id)") + " ORDER BY 1 LIMIT 5");

        assertThat(plan.explain(ExplainFormat.TEXT)).contains("because of the ORDERED hint");
    }

    @Test
    void theLeadingTablesAreJoinedFirst() {
        Plan plan = TABLES.assertRight("SELECT /*+ LEADING(Large, medium) */" + BODY);

        assertThat(plan.rel())
                .hasShape(scan("large").hashJoin(scan("medium"), INNER).hashJoin(anything(), INNER));
    }

    @Test
    void aLeadingHintThatWouldChangeTheRowsIsNotFollowed() {
        Plan plan = TABLES.assertRight("SELECT /*+ LEADING(large, small) */ * FROM large"
                + " LEFT JOIN (medium JOIN small ON small.k = medium.k) ON large.g = medium.g");

        assertThat(plan.explain(ExplainFormat.TEXT)).contains("followed only in part");
    }

    @Test
    void aLeadingHintWithAnUnknownTableIsIgnored() {
        Plan plan = TABLES.assertRight("SELECT /*+ LEADING(large, tiny) */" + BODY);

        assertThat(plan.rel()).hasShape(CHEAPEST);
        assertThat(plan.explain(ExplainFormat.TEXT)).contains("The LEADING hint was ignored");
    }
}
