package dev.reckon.spark.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.backend.calcite.value.BucketHash;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.physical.Partitioning;
import dev.reckon.optimizer.physical.PhysicalProperties;
import dev.reckon.optimizer.physical.TableLayout;
import dev.reckon.optimizer.rel.Bucketing;
import dev.reckon.spark.Analyzed;
import dev.reckon.spark.MockFileSystem;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.TableScan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionCatalogTest {
    private final SparkSession spark = MockFileSystem.session();

    @TempDir
    Path data;

    @TempDir
    Path store;

    private Analyzed session;

    @BeforeEach
    void open() {
        spark.sql("CREATE DATABASE catalog_test LOCATION '" + data + "'");
        spark.sql("USE catalog_test");
        session = Analyzed.onSpark(spark, new SessionCatalog(spark), store);
    }

    @AfterEach
    void drop() {
        session.close();
        spark.sql("DROP DATABASE catalog_test CASCADE");
    }

    @Test
    void aPartitionedTableIsPrunedAndRefreshedInPart() {
        spark.sql("CREATE TABLE t (x INT, day DATE, n SMALLINT) USING parquet PARTITIONED BY (day, n)");
        spark.sql("INSERT INTO t VALUES (1, DATE '2024-01-01', 1), (2, DATE '2024-01-02', 2), (3, NULL, 3)");
        assertThat(session.analyze()).containsExactly("t: 3 rows, read 3 of 3 files");
        assertThat(session.scanned(spark, "SELECT * FROM T WHERE day > DATE '2024-01-01'"))
                .containsExactly("2|2024-01-02|2");
        assertThat(session.scanned(spark, "SELECT * FROM t WHERE x > 2")).containsExactly("3|null|3");

        spark.sql("INSERT INTO t VALUES (4, DATE '2024-01-01', 1)");
        spark.sql("ALTER TABLE t DROP PARTITION (day = '2024-01-02', n = 2)");
        assertThat(session.scanned(spark, "SELECT * FROM t WHERE x > 3")).containsExactly("4|2024-01-01|1");
        assertThat(session.summarize("t")).isEqualTo("t: 3 rows, read 1 of 3 files");
    }

    @Test
    void bucketsAreKnownAndTheirOrderWhileEachHasOneFile() {
        spark.range(0, 100, 1, 1).write().bucketBy(4, "id").sortBy("id").saveAsTable("b");
        PhysicalProperties layout = layoutOf("b");
        assertThat(layout.partitioning())
                .isEqualTo(new Partitioning.Hashed(List.of(0), new Bucketing(BucketHash.NAME, List.of("BIGINT"), 4)));
        assertThat(layout.order()).hasToString("[0 ASC FIRST]");
        TableScan scan = session.scanOf("SELECT * FROM b");
        Dataset<Row> groups = scan.getTable()
                .unwrap(SparkTable.class)
                .rows(spark, scan)
                .groupBy("id")
                .count();
        assertThat(groups.queryExecution().executedPlan().toString())
                .contains("Bucketed: true")
                .doesNotContain("Exchange");

        spark.sql("INSERT INTO b VALUES (-1)");
        assertThat(layoutOf("b").partitioning()).isEqualTo(layout.partitioning());
        assertThat(layoutOf("b").order()).isEmpty();
    }

    @Test
    void viewsAndCachedTablesGiveEstimatesAlone() {
        spark.range(0, 10, 1, 1).write().saveAsTable("t");
        spark.sql("CREATE TEMPORARY VIEW Few AS SELECT id FROM t WHERE id < 3");
        assertThat(session.analyze()).containsExactly("few: 3 rows", "t: 10 rows");
        assertThat(session.of("few").facts()).isEqualTo(TableFacts.NONE);
        assertThat(session.of("t").facts().rows()).hasValue(10);

        spark.sql("CREATE OR REPLACE TEMPORARY VIEW few AS SELECT id FROM t WHERE id > 7");
        assertThat(session.of("few").estimates().origin()).isEqualTo(TableEstimates.Origin.STALE);
        assertThat(session.scanned(spark, "SELECT * FROM FEW WHERE id = 9")).containsExactly("8", "9");
        spark.sql("CACHE LAZY TABLE t");
        assertThat(session.table("t")).isInstanceOf(ViewTable.class);
    }

    @Test
    void aTemporaryViewOfFilesIsATableOfFilesAndHidesItsNamesake() throws Exception {
        spark.range(0, 1, 1, 1).write().saveAsTable("t");
        Analyzed.parquet(data.resolve("other/a.parquet"), "SELECT * FROM range(5)");
        for (String scheme : List.of("file", "tagged", "plain")) {
            spark.read().parquet(scheme + "://" + data.resolve("other")).createOrReplaceTempView("t");
            assertThat(session.summarize("t")).isEqualTo("t: 5 rows");
            assertThat(session.of("t").facts().rows().isPresent()).as(scheme).isEqualTo(!scheme.equals("plain"));
        }
    }

    @Test
    void instantsAreSeenInTheSessionsZoneAndListsAsText() {
        spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
        spark.sql(
                "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT timestamp_seconds(0) AS at, array(1, 2) AS list, timestamp_seconds(60) AS p");
        session.summarize("t");
        SparkSession elsewhere = spark.newSession();
        elsewhere.conf().set("spark.sql.session.timeZone", "UTC");
        assertThat(session.scanned(elsewhere, "SELECT * FROM t"))
                .containsExactly("1970-01-01T09:00|[1, 2]|1970-01-01T09:01");
        assertThat(session.of("t").facts().columns().values().stream()
                        .map(column -> column.type()
                                .format(column.bounds().orElseThrow().max())))
                .containsExactly("1970-01-01 09:00:00", "[1, 2]", "1970-01-01 09:01:00");

        spark.conf().set("spark.sql.session.timeZone", "UTC");
        assertThat(session.of("t").facts().column("at")).isEmpty();
    }

    @Test
    void aCaseSensitiveSessionKeepsNamesApart() {
        spark.conf().set("spark.sql.caseSensitive", "true");
        spark.sql("CREATE TEMPORARY VIEW v AS SELECT 1 AS a");
        spark.sql("SELECT 2 AS a, 3 AS A").write().parquet(data.resolve("both").toString());
        spark.read().parquet(data.resolve("both").toString()).createOrReplaceTempView("V");
        assertThat(session.analyze()).containsExactly("V: 1 row", "v: 1 row");
        assertThat(session.scanned(spark, "SELECT * FROM v")).containsExactly("1");
        assertThatThrownBy(() -> session.scanOf("SELECT a FROM V")).hasMessageContaining("ambiguous");
        assertThat(session.of("V")
                        .facts()
                        .column("A")
                        .orElseThrow()
                        .bounds()
                        .orElseThrow()
                        .max())
                .isEqualTo(Value.of(3));
    }

    @Test
    void secretsReachNeitherTheStoreNorAVersion() throws Exception {
        Analyzed.parquet(data.resolve("files/a.parquet"), "SELECT * FROM range(5)");
        for (String secret : List.of("hunter2", "rotated")) {
            spark.conf().set("fs.tagged.password", secret);
            spark.read()
                    .option("fs.tagged.secret.key", secret)
                    .parquet("tagged://" + data.resolve("files"))
                    .createOrReplaceTempView("t");
            assertThat(session.analyze())
                    .containsExactly(secret.equals("rotated") ? "t: 5 rows, unchanged" : "t: 5 rows");
            assertThat(((FilesTable) session.table("t")).fileSet().toString()).doesNotContain(secret);
        }
        try (Stream<Path> stored = Files.walk(store)) {
            assertThat(stored.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("hunter2"));
        }
        assertThat(Listing.shown(new org.apache.hadoop.fs.Path("tagged://me:hunter2@host:9/a")))
                .isEqualTo("tagged://host:9/a");
    }

    @Test
    void aStreamIsRefused() {
        spark.readStream().format("rate").load().createOrReplaceTempView("ticks");
        assertThatThrownBy(() -> session.table("ticks"))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("is a stream");
    }

    private PhysicalProperties layoutOf(String table) {
        TableScan scan = session.scanOf("SELECT * FROM " + table);
        return scan.getTable().unwrap(TableLayout.class).propertiesOf(scan);
    }
}
