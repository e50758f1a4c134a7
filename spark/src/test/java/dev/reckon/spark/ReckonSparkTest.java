package dev.reckon.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Settings;
import dev.reckon.spark.backend.ExecutedPlans;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The call from a Spark program, in a session whose settings are not Reckon's. */
class ReckonSparkTest {
    @TempDir
    static Path scratch;

    private static SparkSession spark;
    private static ReckonSpark reckon;

    @BeforeAll
    static void open() {
        spark = TestSpark.session().newSession();
        spark.conf().set("spark.sql.ansi.enabled", false);
        spark.conf().set("spark.sql.session.timeZone", "America/New_York");
        spark.conf().set("spark.sql.parser.quotedRegexColumnNames", true);
        spark.conf().set("spark.sql.legacy.statisticalAggregate", true);
        reckon = ReckonSpark.open(spark, new Settings().cacheFolder(scratch));
    }

    @AfterAll
    static void close() {
        reckon.close();
        spark.sql("DROP TABLE IF EXISTS sales");
        spark.sql("DROP TABLE IF EXISTS shops");
    }

    @Test
    void mergesTheSessionsBucketedSortedTablesWithNoExchangeAndNoSort() {
        save("sales", spark.range(20_000).selectExpr("id AS sale", "id % 5000 AS shop"));
        save("shops", spark.range(5000).selectExpr("id AS shop", "id % 3 AS region"));

        Dataset<Row> joined = reckon.sql("SELECT sale, region FROM sales JOIN shops USING (shop)");

        ExecutedPlans.assertMergesInPlace(ExecutedPlans.of(joined));
        assertThat(joined.where("region = sale % 5000 % 3").count()).isEqualTo(20_000);
    }

    private static void save(String name, Dataset<Row> rows) {
        rows.coalesce(1)
                .write()
                .bucketBy(4, "shop")
                .sortBy("shop")
                .option("path", scratch.resolve(name).toString())
                .saveAsTable(name);
    }

    @Test
    void keepsAFilterThatCanFailOnItsOwnSideOfAJoin() {
        spark.range(1, 9).createOrReplaceTempView("divisors");
        spark.range(9).createOrReplaceTempView("with_zero");
        Dataset<Row> rows = reckon.sql(
                "SELECT z.id FROM divisors d JOIN with_zero z ON d.id = z.id WHERE 10 / d.id > 2 ORDER BY z.id DESC");
        assertThat(rows.sparkSession()).isSameAs(spark);
        assertThat(rows.collectAsList()).hasToString("[[3], [2], [1]]");
        assertThat(rows.where("id > 1").count()).isEqualTo(2);
    }

    @Test
    void recursesPastTheSessionsLimit() {
        spark.conf().set("spark.sql.cteRecursionLevelLimit", 2);
        String sql =
                "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n <> 5) SELECT max(n) FROM r";
        assertThat(reckon.sql(sql).collectAsList()).hasToString("[[5]]");
    }

    @Test
    void ignoresLegacySemantics() {
        spark.range(1).createOrReplaceTempView("lone");
        assertThat(reckon.sql("SELECT stddev_samp(id) FROM lone").collectAsList())
                .hasToString("[[null]]");
    }

    @Test
    void givesADatasetOfTheSessionWithReckonsSemantics() {
        spark.sql("SELECT 7 AS i, TIMESTAMP_NTZ '2021-03-14 02:30:00' AS t").createOrReplaceTempView("single");

        Dataset<Row> rows = reckon.sql("SELECT i / 2 AS half, date_trunc('hour', t) AS \"the hour\" FROM single");
        rows.createOrReplaceTempView("result");

        assertThat(spark.sql("SELECT half, `the hour` FROM result").first().mkString(" "))
                .isEqualTo("3 2021-03-14T02:00");
        assertThatThrownBy(reckon.sql("SELECT i * 2147483647 FROM single")::collectAsList)
                .hasMessageContaining("overflow");
        assertThat(spark.conf().get("spark.sql.ansi.enabled")).isEqualTo("false");
        assertThat(spark.catalog().listTables().collectAsList())
                .noneMatch(table -> table.name().startsWith("reckon_"));
    }
}
