package dev.reckon.tests.rollup;

import static dev.reckon.tests.rollup.RolledUp.tablesRead;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.testing.TestCatalog;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A level's sketches lie beside its rows, and each row that a filter keeps must meet its own. */
class StoredSketchesTest {
    @ParameterizedTest
    @ValueSource(strings = {"host", "File_Row_Number"})
    void aFilteredRowKeepsItsSketch(String dimension) {
        try (TestCatalog catalog = new TestCatalog().tableAs("m", """
                SELECT TIMESTAMP '2024-01-01' + to_minutes(range) AS ts, range %% 50 AS %s, nullif(hash(range) %% (1 + range %% 50), 0)::BIGINT AS visitor
                FROM range(9000)""".formatted(dimension))) {
            RolledUp.build(catalog, """
                    "table": "m", "timeColumn": "ts", "dimensions": ["%s"], "metrics": ["visitor"], "visitor.aggregationType": "distinctCountThetaSketch"
                    """.formatted(dimension), "hour");
            String query =
                    "SELECT %1$s, theta_sketch(visitor) FROM m WHERE %1$s IN (0, 7, 41) AND ts >= '2024-01-06 20:00:00' GROUP BY 1";
            assertThat(tablesRead(catalog.assertRight(query.formatted(dimension))))
                    .containsExactly("m_hour");
        }
    }
}
