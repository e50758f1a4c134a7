package dev.reckon.spark.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.spark.TestSpark;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void refreshesTheRollupOfAHadoopFolder(@TempDir Path scratch) throws IOException {
        Path sales = Files.createDirectories(scratch.resolve("data/sales"));
        SparkSession session = TestSpark.session();
        session.sql("SELECT TIMESTAMP_NTZ '2024-01-01 10:00' AS ts, 5 AS amount")
                .write()
                .mode("append")
                .parquet(sales.toString());
        try (Reckon spark = Reckon.open(
                sales.getParent().toUri().toString(),
                new Settings().cacheFolder(scratch.resolve("cache")).engine(Engine.SPARK))) {
            spark.rollups().build("""
        {"table": "sales", "timeColumn": "ts", "metrics": ["amount"],
         "1day.mergeType": "rollup", "1day.roundBucketTimePeriod": "1d"}""");
            session.sql("SELECT TIMESTAMP_NTZ '2024-01-01 11:00' AS ts, 2 AS amount")
                    .write()
                    .mode("append")
                    .parquet(sales.toString());

            spark.rollups().refresh(List.of());

            assertThat(Answer.of(spark.connect().query("SELECT ts, amount FROM sales_1day"))
                            .lines())
                    .containsExactly("2024-01-01T00:00, 7");
        }
    }
}
