package dev.reckon.spark.benchmarks;

import dev.reckon.spark.catalog.HadoopCatalog;
import dev.reckon.spark.catalog.SparkTable;
import dev.reckon.spark.session.Sessions;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;

/** Measures what every statement pays to list a table of a Hadoop folder, and the heap that its snapshot takes. */
public final class ListingBenchmark {
    private static final int RUNS = 3;

    private ListingBenchmark() {}

    /** The arguments are a folder for generated files, which are kept, and their number. Each is in a folder of its own. */
    public static void main(String[] arguments) throws IOException {
        Path folder = generate(
                Path.of(arguments[0]).toAbsolutePath().resolve("listed-" + arguments[1]),
                Integer.parseInt(arguments[1]));
        SparkSession spark = Sessions.open(Optional.empty());
        // Spark's classes are loaded before the heap is measured.
        var _ = new HadoopCatalog(
                        spark,
                        generate(folder.resolveSibling("listed-1"), 1).toUri().toString(),
                        _ -> {})
                .table("events");
        long heapBefore = heapInUse();
        HadoopCatalog catalog = new HadoopCatalog(spark, folder.toUri().toString(), _ -> {});
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            int files = ((SparkTable) catalog.table("events").orElseThrow())
                    .sources()
                    .size();
            System.out.printf("%,d files: %,d ms%n", files, (System.nanoTime() - start) / 1_000_000);
        }
        System.out.printf("Heap: %,d MB for %s%n", (heapInUse() - heapBefore) / 1_000_000, catalog.location());
        spark.stop();
    }

    private static Path generate(Path folder, int files) throws IOException {
        Path schema = folder.resolve("schema.sql");
        if (!Files.exists(schema)) {
            for (int hour = 0; hour < files; hour++) {
                Path partition = folder.resolve(
                        "events/date_of=%s/hour_of=%d".formatted(LocalDate.EPOCH.plusDays(hour / 24), hour % 24));
                Files.writeString(
                        Files.createDirectories(partition).resolve("part-00000-" + new UUID(hour, hour) + ".csv"),
                        "id\n");
            }
            Files.writeString(schema, "CREATE TABLE events (id BIGINT)");
        }
        return folder;
    }

    private static long heapInUse() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
