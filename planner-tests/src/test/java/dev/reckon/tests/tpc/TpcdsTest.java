package dev.reckon.tests.tpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.TestCatalog;
import dev.reckon.testing.tpc.TpcQuery;
import dev.reckon.testing.tpc.TpcdsData;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The texts over tables that are only declared. The TPC race in the benchmarks compares their answers on data. */
class TpcdsTest {
    private static final TestCatalog CATALOG = new TestCatalog().file("schema.sql", TpcdsData.schema());

    static List<TpcQuery> queries() {
        return TpcQuery.tpcds();
    }

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    @Test
    void hasEveryText() {
        assertThat(queries()).hasSize(103);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void plansIntoSqlThatDuckDbTakes(TpcQuery query) {
        Plan plan = CATALOG.plan(query.sql(), Session.defaults());

        assertThat(plan.rel().getRowType().getFullTypeString())
                .isEqualTo(CATALOG.convert(query.sql()).getRowType().getFullTypeString());
        if (query.name().equals("q90")) {
            // It divides one count by another.
            assertThatThrownBy(() -> CATALOG.run(plan.rel())).hasMessageContaining("zero");
        } else {
            assertThat(CATALOG.run(plan.rel()).rows()).hasSizeLessThanOrEqualTo(1);
        }
    }
}
