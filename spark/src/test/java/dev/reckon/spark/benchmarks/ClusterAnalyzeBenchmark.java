package dev.reckon.spark.benchmarks;

import dev.reckon.spark.Analyzed;
import dev.reckon.spark.catalog.SessionCatalog;
import dev.reckon.spark.session.Sessions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;

/**
 * Times ANALYZE on Spark's executors beside Spark's own {@code ANALYZE TABLE ... FOR ALL COLUMNS} with histograms, on
 * the same tables of one embedded session.
 */
public final class ClusterAnalyzeBenchmark {
    private ClusterAnalyzeBenchmark() {}

    /** The arguments are the number of runs, a folder, and those of its sub-folders of Parquet files to analyze. */
    public static void main(String[] arguments) throws Exception {
        int runs = Integer.parseInt(arguments[0]);
        List<String> tables = List.of(arguments).subList(2, arguments.length);
        SparkSession spark = Sessions.open(Optional.empty());
        spark.conf().set("spark.sql.statistics.histogram.enabled", "true");
        for (String table : tables) {
            spark.catalog()
                    .createTable(table, Path.of(arguments[1], table).toUri().toString(), "parquet");
            if (spark.catalog().listColumns(table).collectAsList().stream().anyMatch(column -> column.isPartition())) {
                spark.catalog().recoverPartitions(table);
            }
            spark.table(table).limit(1).collectAsList();
        }
        for (int run = 0; run < runs; run++) {
            Path store = Files.createTempDirectory("reckon-benchmark");
            try (Analyzed reckon = Analyzed.onSpark(spark, new SessionCatalog(spark), store)) {
                double columns = seconds(() -> reckon.summarize(reckon.tables()));
                double all = columns + seconds(() -> reckon.samples.analyze(reckon.tables()));
                double own = seconds(() -> tables.forEach(
                        table -> spark.sql("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR ALL COLUMNS")));
                System.out.printf(
                        "Spark %.1f s; column statistics %.1f s (%.1f times as fast); with linked samples %.1f s (%.1f times)%n",
                        own, columns, own / columns, all, own / all);
                double listing = seconds(reckon::tables);
                int files = reckon.tables().stream()
                        .mapToInt(table -> reckon.statistics.sourcesOf(table).size())
                        .sum();
                System.out.printf("  Taking snapshots of the tables' %,d files: %.0f ms%n", files, 1000 * listing);
            } finally {
                JavaUtils.deleteRecursively(store.toFile());
            }
        }
        spark.stop();
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
