package dev.reckon.spark.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.spark.Analyzed;
import dev.reckon.spark.MockFileSystem;
import dev.reckon.spark.TestSpark;
import dev.reckon.spark.catalog.HadoopCatalog;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterAnalyzeTest {
    private static final String EVENTS = """
            SELECT i AS id, (i * i % 5003)::INTEGER AS user_id, 'text ' || i % 20011 AS note,
                CASE WHEN i % 7 > 0 THEN ((i * 7919 % 100003) / 100)::DECIMAL(12, 2) END AS price,
                CASE WHEN i % 1000 = 0 THEN 'NaN'::DOUBLE ELSE sqrt(i) END AS score,
                'kind ' || i % 9 AS kind, DATE '2024-01-01' + (i // 3000)::INTEGER AS day
            FROM range(120000) t(i)""";

    @TempDir
    static Path root;

    private static LoopbackCluster cluster;
    private static SparkSession spark;
    private static Path data;
    private static Analyzed local;

    @BeforeAll
    static void start() throws Exception {
        // A JVM has one Spark at a time. The next test to want the embedded one starts it again.
        TestSpark.session().stop();
        cluster = new LoopbackCluster(root.resolve("cluster"));
        spark = cluster.start();
        data = root.resolve("data");
        Analyzed.parquet(data.resolve("events"), EVENTS, "PARTITION_BY (day)");
        Analyzed.parquet(
                data.resolve("users.parquet"), "SELECT i::INTEGER AS id, 'user ' || i AS name FROM range(5003) t(i)");
        local = Analyzed.folder(data, root.resolve("local"), Optional.empty());
        local.analyze();
    }

    @AfterAll
    static void stop() {
        try (LoopbackCluster _ = cluster;
                Analyzed _ = local) {
            Optional.ofNullable(spark).ifPresent(SparkSession::stop);
        }
    }

    @Test
    void anExecutorIsKilledAndNothingIsCountedTwice() throws Exception {
        Path late = data.resolve("events/day=2024-02-05");
        try (Analyzed remote = Analyzed.onSpark(
                spark, new HadoopCatalog(spark, "tagged://" + data, _ -> {}), root.resolve("remote"))) {
            List<CatalogTable> tables = remote.tables();
            Files.createFile(late.resolve(MockFileSystem.STALL));
            CompletableFuture<List<String>> analysis = CompletableFuture.supplyAsync(() -> remote.summarize(tables));
            LoopbackCluster.await(
                    "an executor to stall",
                    () -> analysis.isDone() || Files.exists(late.resolve(MockFileSystem.STALLED)));
            cluster.killExecutor(Long.parseLong(Files.readString(late.resolve(MockFileSystem.STALLED))));
            assertThat(analysis.get())
                    .containsExactly("events: 120,000 rows, read 40 of 40 files", "users: 5,003 rows");

            Files.createFile(late.resolve(MockFileSystem.FAIL));
            remote.samples.analyze(tables);
            assertThat(late.resolve(MockFileSystem.FAIL))
                    .as("a task failed after reading other files")
                    .doesNotExist();

            assertLikeLocal(remote);
        }
    }

    @Test
    void aFolderThatExecutorsHaveTooGoesIntoTheLocalPathsStore() {
        Path store = root.resolve("shared");
        try (Analyzed mounted = Analyzed.folder(data, store, Optional.of(new SparkScanner(spark)))) {
            assertThat(mounted.statistics.scannerOf(mounted.table("events"))).isInstanceOf(SparkScanner.class);
            mounted.analyze();
        }
        try (Analyzed afterwards = Analyzed.folder(data, store, Optional.empty())) {
            assertThat(afterwards.summarize("events")).isEqualTo("events: 120,000 rows, unchanged");
            assertLikeLocal(afterwards);
        }
    }

    @Test
    void executorsReadCsv() throws IOException {
        Path folder = Files.createDirectory(root.resolve("text"));
        Files.writeString(folder.resolve("t.csv"), "Codes\ncode;n\n007;1,5\n");
        try (Analyzed remote =
                Analyzed.onSpark(spark, new HadoopCatalog(spark, "tagged://" + folder, _ -> {}), root.resolve("csv"))) {
            assertThat(remote.scanned(spark, "SELECT * FROM t")).containsExactly("007|1.5");
        }
    }

    private static void assertLikeLocal(Analyzed remote) {
        assertThat(remote.of("events").facts()).isEqualTo(local.of("events").facts());
        assertThat(remote.of("events").facts().rows()).hasValue(120_000);
        assertThat(remote.partitions("events")).hasSize(40).isEqualTo(local.partitions("events"));
        // Three standard errors of the stored sketches.
        Map.of("id", 120_000, "user_id", 2_502, "note", 20_011, "score", 119_881, "kind", 9, "day", 40)
                .forEach((column, distinct) -> {
                    ColumnEstimates found =
                            remote.of("events").estimates().column(column).orElseThrow();
                    assertThat(found.distinct().orElseThrow()).as(column).isCloseTo(distinct, withinPercentage(9));
                });
        ColumnEstimates price = remote.of("events").estimates().column("price").orElseThrow();
        assertThat(price.nullFraction()).hasValue(17_143 / 120_000.0);
        assertThat(price.distribution().orElseThrow().fractionBelow(Value.of(25_000), false))
                .isCloseTo(0.25, within(0.01));
        for (String table : List.of("events", "users")) {
            assertThat(remote.sample(table).links()).hasSize(1);
            assertThat(remote.sample(table).encode())
                    .as(table)
                    .isEqualTo(local.sample(table).encode());
        }
    }
}
