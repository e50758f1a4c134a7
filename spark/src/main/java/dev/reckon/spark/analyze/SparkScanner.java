package dev.reckon.spark.analyze;

import com.google.common.collect.Lists;
import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.spark.catalog.FilesTable;
import dev.reckon.spark.catalog.MountedFiles;
import dev.reckon.spark.catalog.ViewTable;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.summary.Summary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Reads tables and merges summaries on Spark's executors. Only summaries and samples reach the driver. */
public final class SparkScanner implements Scanner {
    /** Of summaries, sent or received. Spark refuses a job whose results pass 1 GB. */
    private static final long BYTES_PER_JOB = 1 << 27;

    private static final long USUAL_COLUMN_SUMMARY_BYTES = 1 << 12;
    private static final int GROUPS_PER_TASK = 8;

    private final SparkSession spark;
    private final Map<String, Mounted> mounted = new ConcurrentHashMap<>();

    private record Mounted(FileTable table, Optional<FilesTable> files) {}

    /** The session stays the caller's. */
    public SparkScanner(SparkSession spark) {
        this.spark = spark;
    }

    /** It leaves a local folder to the local reader where Spark is embedded, as that is faster on one machine. */
    @Override
    public boolean reads(CatalogTable table) {
        return jobsOf(table).isPresent();
    }

    @Override
    public Summaries summarize(CatalogTable table, List<Source> sources, Workers workers) {
        long filesPerJob = BYTES_PER_JOB
                / (USUAL_COLUMN_SUMMARY_BYTES * Math.max(1, table.columns().size()));
        return new Waves(jobsOf(table).orElseThrow(), sources, Math.clamp(filesPerJob, 1, Integer.MAX_VALUE), workers);
    }

    @Override
    public List<Summary> unite(List<List<Summary>> groups) {
        if (groups.size() <= 1) {
            return Scanner.super.unite(groups);
        }
        long bytes = groups.stream()
                .flatMap(List::stream)
                .mapToLong(part -> part.encode().byteSize())
                .sum();
        return Lists.partition(groups, (int) Math.ceilDiv(groups.size(), 1 + bytes / BYTES_PER_JOB)).stream()
                .flatMap(some -> uniteInOneJob(some).stream())
                .toList();
    }

    @Override
    public <C extends RowCollector> C collect(
            CatalogTable table, List<Source> sources, List<Integer> columns, Pass<C> pass) {
        TableJobs reading = jobsOf(table).orElseThrow();
        return pass.merge(reading.jobs()
                .run(() -> Jobs.mergeInTree(
                        reading.collect(sources, columns, pass),
                        results -> pass.merge(results).encode())));
    }

    private List<Summary> uniteInOneJob(List<List<Summary>> groups) {
        Jobs jobs = new Jobs(spark);
        SummaryBytes summaries = new SummaryBytes(groups.getFirst().getFirst().fields());
        int perTask = Math.min(GROUPS_PER_TASK, Math.ceilDiv(groups.size(), jobs.cores()));
        List<List<List<byte[]>>> tasks = Lists.partition(groups, perTask).stream()
                .map(task -> task.stream()
                        .map(group -> group.stream().map(SummaryBytes::of).toList())
                        .toList())
                .toList();
        return jobs
                .run(() -> jobs.tasks(
                        tasks,
                        (number, task) -> IntStream.range(0, task.size())
                                .mapToObj(i -> new Tuple2<>(number * perTask + i, summaries.unite(task.get(i))))
                                .toList()))
                .stream()
                .map(summaries::read)
                .toList();
    }

    private Optional<TableJobs> jobsOf(CatalogTable table) {
        return switch (table) {
            case FilesTable files -> Optional.of(new FileJobs(table, files));
            case ViewTable view -> Optional.of(new ViewJobs(view));
            case FileTable local
            when !spark.sparkContext().isLocal() -> mount(local).map(files -> new FileJobs(table, files));
            default -> Optional.empty();
        };
    }

    private Optional<FilesTable> mount(FileTable table) {
        Mounted last = mounted.get(table.name());
        if (last == null || !last.table.equals(table)) {
            last = new Mounted(table, MountedFiles.of(spark, table));
            mounted.put(table.name(), last);
        }
        return last.files;
    }
}
