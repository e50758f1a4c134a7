package dev.reckon.spark.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.Analyzed;
import dev.reckon.spark.MockFileSystem;
import dev.reckon.spark.catalog.FilesTable;
import dev.reckon.spark.catalog.HadoopCatalog;
import dev.reckon.spark.catalog.SessionCatalog;
import dev.reckon.stats.ColumnEstimates;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkScannerTest {
    private static final String EVERY_TYPE = """
            SELECT id % 2 = 0 AS bool, CAST(id % 100 - 50 AS TINYINT) AS i8, CAST(-id AS SMALLINT) AS i16,
                CAST(nullif(id % 11, 3) AS INT) AS i32, id * 1000000007 AS i64,
                CAST(if(id = 9, double('NaN'), id / 3) AS FLOAT) AS f32, if(id = 0, -0.0D, id / 7) AS f64,
                CAST(id / 100 AS DECIMAL(5, 2)) AS d5, CAST(-id / 7 AS DECIMAL(15, 3)) AS d15,
                CAST(nullif(id, 5) - 99 AS DECIMAL(30, 4)) * 1 AS d30,
                nullif('é' || id % 5, 'é2') AS few, if(id = 1, '', md5(string(id))) AS many, CAST(NULL AS STRING) AS none,
                unhex(md5(string(id % 300))) AS bytes, date_add(DATE '1969-12-01', int(id)) AS day,
                timestamp_micros(id * 1000001) AS instant, TIMESTAMP_NTZ '2020-01-01' + make_dt_interval(0, 0, id) AS wall,
                if(id % 3 = 0, NULL, id % 3) AS part
            FROM range(0, 9000, 1, 1)""";

    private final SparkSession spark = MockFileSystem.session();

    @TempDir
    Path root;

    @Test
    void everyTypeGetsTheLocalFiguresFromParquetOrcAndAView() {
        spark.conf().set("spark.sql.session.timeZone", "UTC");
        spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
        spark.sql(EVERY_TYPE)
                .write()
                .partitionBy("part")
                .parquet(root.resolve("data/t").toString());
        spark.sql(EVERY_TYPE)
                .write()
                .partitionBy("part")
                .orc(root.resolve("data/o").toString());
        spark.sql(EVERY_TYPE).createOrReplaceTempView("v");
        try (Analyzed local = local();
                Analyzed folder = remote();
                Analyzed session = Analyzed.onSpark(spark, new SessionCatalog(spark), root.resolve("store"))) {
            local.analyze();
            folder.analyze();
            session.summarize("v");
            assertThat(folder.table("t").columns()).isEqualTo(local.table("t").columns());
            assertThat(folder.partitions("t")).hasSize(3).isEqualTo(local.partitions("t"));
            assertThat(folder.of("o").facts()).isEqualTo(local.of("t").facts());
            assertThat(folder.sample("t").encode()).isEqualTo(local.sample("t").encode());
            local.of("t").estimates().columns().forEach((name, expected) -> {
                ColumnEstimates found = session.of("v").estimates().column(name).orElseThrow();
                assertThat(List.of(found.bounds(), found.nullFraction(), found.meanWidth()))
                        .as(name)
                        .isEqualTo(List.of(expected.bounds(), expected.nullFraction(), expected.meanWidth()));
            });
        }
    }

    @Test
    void aLargeFileIsReadInPiecesThatKnowTheirRows() throws Exception {
        Analyzed.parquet(
                root.resolve("data/t.parquet"),
                "SELECT i AS id, i % 10 AS digit, repeat(md5(i::VARCHAR), 64) AS padding FROM range(36000) t(i)",
                "COMPRESSION uncompressed",
                "ROW_GROUP_SIZE 4096");
        try (Analyzed local = local();
                Analyzed remote = remote()) {
            FilesTable table = (FilesTable) remote.table("t");
            assertThat(FilePiece.of(table, table, table.sources())).hasSize(2);
            local.analyze();
            remote.analyze();
            assertThat(remote.of("t").facts()).isEqualTo(local.of("t").facts());
            assertThat(remote.of("t").facts().column("id").orElseThrow().sorted())
                    .isTrue();
            assertThat(remote.sample("t").encode()).isEqualTo(local.sample("t").encode());
        }
    }

    @Test
    void theResultsOfManyTasksAreMergedInATree() {
        spark.range(0, 4000, 1, 40).createOrReplaceTempView("v");
        try (Analyzed session = Analyzed.onSpark(spark, new SessionCatalog(spark), root)) {
            assertThat(session.summarize("v")).isEqualTo("v: 4,000 rows");
            session.samples.analyze(List.of(session.table("v")));
            assertThat(session.of("v").estimates().column("id").orElseThrow().ascending())
                    .isTrue();
            assertThat(session.sample("v").tableRows()).isEqualTo(4000);
            assertThat(session.sample("v").size()).isEqualTo(2048);
        }
    }

    @Test
    void aViewWithNoTasksHasNoRows() {
        spark.range(10).where("false").createOrReplaceTempView("v");
        try (Analyzed session = Analyzed.onSpark(spark, new SessionCatalog(spark), root)) {
            assertThat(session.summarize("v")).isEqualTo("v: 0 rows");
        }
    }

    @Test
    void aRefreshReadsOnlyWhatIsNew() throws Exception {
        Analyzed.parquet(root.resolve("data/t"), "SELECT i, i % 4 AS k FROM range(8000) t(i)", "PARTITION_BY (k)");
        try (Analyzed remote = remote()) {
            remote.analyze();
        }
        Analyzed.parquet(root.resolve("data/t/k=9/new.parquet"), "SELECT i FROM range(100) t(i)");
        try (Analyzed remote = remote()) {
            List<CatalogTable> tables = remote.tables();
            Path trap = Files.createFile(root.resolve("data/t/k=0").resolve(MockFileSystem.FAIL));
            assertThat(remote.summarize(tables)).containsExactly("t: 8,100 rows, read 1 of 5 files");
            remote.samples.analyze(tables);
            assertThat(trap).exists();
            assertThat(remote.sample("t").tableRows()).isEqualTo(8100);
        }
    }

    @Test
    void aFileThatCannotBeReadIsNamed() throws Exception {
        Analyzed.parquet(root.resolve("data/t/a.parquet"), "SELECT 1 AS i");
        try (Analyzed remote = remote()) {
            List<CatalogTable> tables = remote.tables();
            Files.createFile(root.resolve("data/t").resolve(MockFileSystem.FAIL));
            assertThatThrownBy(() -> remote.summarize(tables))
                    .isInstanceOf(ReckonException.class)
                    .hasMessage("t/a.parquet: the disk hiccuped");
        }
    }

    private Analyzed local() {
        return Analyzed.folder(root.resolve("data"), root.resolve("local"), Optional.empty());
    }

    private Analyzed remote() {
        return Analyzed.onSpark(
                spark, new HadoopCatalog(spark, "tagged://" + root.resolve("data"), _ -> {}), root.resolve("store"));
    }
}
