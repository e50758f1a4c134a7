package dev.reckon.spark.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import org.junit.jupiter.api.Test;

/** A rollup that Spark builds answers queries there as its source does on DuckDB. */
class RollupsTest {
    private static final String ROWS = """
            SELECT TIMESTAMP '2024-01-01' + range * INTERVAL 7 MINUTE AS ts, 'h' || range % 3 AS host,
              range AS bytes, range % 11 AS gauge, range % 400 AS visitor
            FROM range(2000)""";
    private static final String SPEC = """
            {"table": "hits", "timeColumn": "ts", "dimensions": ["host"], "metrics": ["bytes", "gauge", "visitor"],
             "gauge.aggregationType": "lastWithTime", "visitor.aggregationType": "distinctCountThetaSketch",
             "1hour.mergeType": "rollup", "1hour.roundBucketTimePeriod": "1h",
             "1day.mergeType": "rollup", "1day.roundBucketTimePeriod": "1d"}""";
    private static final String QUERY = """
            SELECT host, date_trunc('day', ts), sum(bytes), last_with_time(gauge, ts), DISTINCTCOUNTTHETASKETCH(visitor)
            FROM hits GROUP BY 1, 2""";

    @Test
    void buildsAndReadsLevelsWithSketches() {
        try (TestCatalog catalog = new TestCatalog().tableAs("hits", ROWS);
                Reckon duckDb = catalog.open(Engine.DUCKDB);
                Reckon spark = catalog.open(Engine.SPARK)) {
            Answer expected = Answer.of(duckDb.connect().query(QUERY));

            spark.rollups().build(SPEC);

            assertThat(spark.connect().execute("EXPLAIN " + QUERY).toString())
                    .contains("hits_1day")
                    .doesNotContain("in process");
            Answer.of(spark.connect().query(QUERY)).assertSameRowsAs(expected);
        }
    }
}
