package dev.reckon.spark.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.spark.TestSpark;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each row of a table that Reckon wrote is in the bucket that Spark's own hash gives it. */
class BucketHashTest {
    private static final int BUCKETS = 7;

    /** A column for each type of key, and one for NULLs. */
    private static final String KEYS = """
            SELECT i % 2 = 0 AS "boolean", CAST(i AS TINYINT) AS "tinyint", CAST(i * 300 AS SMALLINT) AS "smallint",
              CAST(i * 20000000 AS INTEGER) AS "integer", i * 90000000000000000 AS "bigint",
              CAST(i / 8 AS DECIMAL(9, 3)) AS short_decimal, CAST(i * 1e12 / 8 AS DECIMAL(18, 3)) AS long_decimal,
              CAST(i * i * i * 1e17 / 8 AS DECIMAL(38, 3)) AS wide_decimal,
              CAST(CASE i WHEN 1 THEN 'NaN' WHEN 2 THEN '-0.0' ELSE (i / 3)::VARCHAR END AS REAL) AS "real",
              CAST(CASE i WHEN 1 THEN 'NaN' WHEN 2 THEN '-0.0' ELSE (i / 3)::VARCHAR END AS DOUBLE) AS "double",
              left('é' || i || '😀abcdefg', abs(i) % 12) AS "varchar", encode(repeat('ÿ', abs(i) % 4) || i) AS "binary",
              DATE '1970-01-01' + CAST(i * 2000 AS INTEGER) AS "date", TIME '12:00:00' + i * INTERVAL 61000001 MICROSECOND AS "time",
              TIMESTAMP '1970-01-01' + i * INTERVAL 1000000000001 MICROSECOND AS "timestamp", nullif(i % 3, 0) AS nulls
            FROM range(-100, 100) numbers(i)
            """;

    private static final TestCatalog CATALOG = new TestCatalog().tableAs("keys", KEYS);
    private static final Reckon WRITER = CATALOG.open(Engine.DUCKDB);
    private static final SparkSession SPARK = TestSpark.session().newSession();

    @AfterAll
    static void close() {
        WRITER.close();
        CATALOG.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "boolean",
                "tinyint",
                "smallint",
                "integer",
                "bigint",
                "short_decimal",
                "long_decimal",
                "wide_decimal",
                "real",
                "double",
                "varchar",
                "binary",
                "date",
                "time",
                "timestamp",
                "nulls",
                "varchar,nulls,date"
            })
    void agreesWithSpark(String keys) {
        String name = "by_" + keys.replace(',', '_');
        WRITER.connect()
                .execute(
                        "CREATE TABLE %s WITH (bucketed_by = ARRAY['%s'], bucket_count = %d) AS SELECT \"%s\" FROM keys"
                                .formatted(name, keys.replace(",", "', '"), BUCKETS, keys.replace(",", "\", \"")));
        SPARK.conf().set("spark.sql.timeType.enabled", true);

        List<Row> rows = SPARK.read()
                .parquet(CATALOG.folder().resolve(name).toString())
                .selectExpr("_metadata.file_name", "pmod(hash(`%s`), %d)".formatted(keys.replace(",", "`, `"), BUCKETS))
                .collectAsList();

        assertThat(rows)
                .hasSize(200)
                .allSatisfy(row -> assertThat(row.getString(0)).isEqualTo("part_0000%d.parquet", row.getInt(1)));
    }
}
