package dev.reckon.tests.rollup;

import static dev.reckon.tests.rollup.RolledUp.tablesRead;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.backend.calcite.SketchViews;
import dev.reckon.optimizer.Plan;
import dev.reckon.testing.TestCatalog;
import java.util.Map;
import org.junit.jupiter.api.Test;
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

    @Test
    void storedSketchesAreOrdinaryBytesToAllButTheSketchFunctions() {
        try (TestCatalog catalog = new TestCatalog().tableAs("m", """
                SELECT TIMESTAMP '2024-01-01' + to_minutes(range * 20) AS ts, range % 3 AS visitor FROM range(144)""")) {
            RolledUp.build(catalog, """
                    "table": "m", "timeColumn": "ts", "metrics": ["visitor"], "visitor.aggregationType": "theta",
                    "same.mergeType": "dedup", "same.bucketTimePeriod": "2d", "same.roundBucketTimePeriod": "1d"
                    """, "hour");
            // Each of the 48 hours has the same sketch.
            Map.of(
                            "SELECT count(*) FROM m_same", "2",
                            "SELECT count(DISTINCT visitor) FROM m_hour", "1",
                            "SELECT count(*) FROM (SELECT visitor FROM m_hour UNION SELECT visitor FROM m_same)", "1",
                            "SELECT count(*) FROM m_hour JOIN m_same USING (visitor)", "96",
                            "SELECT count(*) FROM m_hour WHERE visitor IN (SELECT theta_sketch(visitor) FROM m)", "48",
                            "SELECT DISTINCT count(*) OVER (PARTITION BY visitor) FROM m_hour", "48",
                            "SELECT theta_estimate(visitor) FROM m_hour ORDER BY visitor LIMIT 1", "3",
                            "SELECT max(octet_length(visitor)) FROM m_hour", "40")
                    .forEach((sql, expected) ->
                            assertThat(catalog.query(sql).lines()).as(sql).containsExactly(expected));

            Plan merging = catalog.assertRight(
                    "SELECT CAST(ts AS DATE), DISTINCTCOUNTTHETASKETCH(visitor) FROM m WHERE ts > '2024-01-01 03:10' GROUP BY 1 ORDER BY 2");
            assertThat(tablesRead(merging)).containsExactlyInAnyOrder("m", "m_hour");
            assertThat(SketchViews.suit(merging.rel())).isTrue();
        }
    }
}
