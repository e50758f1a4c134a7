package dev.reckon.benchmarks.analyze;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.FormatMethod;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.catalog.tpch.TpchData;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times the gathering of column statistics, alone and with linked samples. Each run starts from the folder, with nothing kept but the store. */
@Command(name = "AnalyzeBenchmark", mixinStandardHelpOptions = true, description = "Times ANALYZE.")
public final class AnalyzeBenchmark implements Callable<Integer> {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final long SMALL_ROWS = 3_000_000;

    enum Experiment {
        /** Beside SUMMARIZE on TPC-H at scale 1, and on all cores against one. */
        TPCH,
        /** The same on a wide table of strings that repeat. */
        REPEATING,
        /** The same on one of strings that mostly do not. */
        RANDOM,
        /** Ten times the rows. Run it with -Xmx512m. */
        GROWTH,
        /** One partition added to a thousand. */
        INCREMENTAL
    }

    @Parameters(index = "0", description = "A folder for the generated data, which are kept.")
    private Path dataFolder;

    @Parameters(index = "1..*", arity = "1..*", description = "Any of ${COMPLETION-CANDIDATES}.")
    private List<Experiment> experiments;

    @Option(names = "--runs", description = "The best of how many runs counts. With 0, only the data are generated.")
    private int runs = 3;

    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new AnalyzeBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        GeneratedTables tables = new GeneratedTables(dataFolder.toAbsolutePath(), duckDb);
        for (Experiment experiment : experiments) {
            switch (experiment) {
                case TPCH ->
                    besideSummarize("TPC-H scale 1", TpchData.folder(dataFolder, BigDecimal.ONE, duckDb, _ -> {}));
                case REPEATING -> besideSummarize("Wide, repeating strings", tables.wideRepeatingStrings());
                case RANDOM -> besideSummarize("Wide, random strings", tables.wideRandomStrings());
                case GROWTH -> growth(tables.events(SMALL_ROWS), tables.events(10 * SMALL_ROWS));
                case INCREMENTAL -> {
                    incremental(tables, "column statistics", (folder, store) -> analyze(folder, store, CORES));
                    incremental(tables, "with linked samples", AnalyzeBenchmark::analyzeWithSamples);
                }
            }
        }
        return 0;
    }

    private void besideSummarize(String name, Path folder) throws Exception {
        double[] seconds = best(List.of(
                () -> analyzeAfresh(folder, CORES),
                () -> analyzeAfresh(folder, 1),
                () -> inNewStore(store -> analyzeWithSamples(folder, store)),
                () -> summarize(folder)));
        double all = seconds[0];
        double one = seconds[1];
        double whole = seconds[2];
        double summarize = seconds[3];
        report("%s: analyze %.2f s, SUMMARIZE %.2f s (%.1f times as long)", name, all, summarize, summarize / all);
        report("%s: with linked samples %.2f s (SUMMARIZE takes %.1f times as long)", name, whole, summarize / whole);
        report("%s: one thread %.2f s (%.2f times as long as %d)", name, one, one / all, CORES);
    }

    private void growth(Path small, Path large) throws Exception {
        double[] seconds = best(List.of(() -> analyzeAfresh(large, CORES), () -> analyzeAfresh(small, CORES)));
        double tenfold = seconds[0];
        double once = seconds[1];
        report(
                "Ten times the rows in a heap of %d MB: %.2f s against %.2f s (%.1f times)",
                Runtime.getRuntime().maxMemory() >> 20, tenfold, once, tenfold / once);
    }

    private void incremental(GeneratedTables tables, String name, ToDoubleBiFunction<Path, Path> analysis)
            throws IOException, SQLException {
        Path folder = tables.partitionedEvents();
        for (int run = 0; run < runs; run++) {
            Path store = Files.createTempDirectory("reckon-statistics");
            double first = analysis.applyAsDouble(folder, store);
            Path added = tables.addPartition(GeneratedTables.PARTITIONS);
            double second = analysis.applyAsDouble(folder, store);
            report("1,000 partitions, %s: %.2f s; one more: %.3f s (1/%.0f)", name, first, second, first / second);
            Files.delete(added);
            Files.delete(added.getParent());
            MoreFiles.deleteRecursively(store, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private double analyzeAfresh(Path folder, int threads) throws IOException {
        return inNewStore(store -> analyze(folder, store, threads));
    }

    private static double inNewStore(ToDoubleFunction<Path> run) throws IOException {
        Path store = Files.createTempDirectory("reckon-statistics");
        try {
            return run.applyAsDouble(store);
        } finally {
            MoreFiles.deleteRecursively(store, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private double analyze(Path folder, Path store, int threads) {
        long start = System.nanoTime();
        Catalog catalog = new FolderCatalog(folder, duckDb);
        try (CatalogStatistics statistics = new CatalogStatistics(catalog, store, duckDb, threads, _ -> {})) {
            statistics.analyze(tablesOf(catalog), false, Progress.NONE);
        }
        return secondsSince(start);
    }

    /** All that the command does. */
    private static double analyzeWithSamples(Path folder, Path store) {
        long start = System.nanoTime();
        try (Reckon reckon = Reckon.open(folder.toString(), new Settings().statisticsFolder(store))) {
            reckon.analyze(List.of(), false);
        }
        return secondsSince(start);
    }

    private double summarize(Path folder) {
        List<CatalogTable> tables = tablesOf(new FolderCatalog(folder, duckDb));
        long start = System.nanoTime();
        for (CatalogTable table : tables) {
            FileTable files = (FileTable) table;
            duckDb.query("SUMMARIZE SELECT * FROM " + files.duckDbScan(files.files()), row -> row.getString(1));
        }
        return secondsSince(start);
    }

    private static List<CatalogTable> tablesOf(Catalog catalog) {
        return catalog.tableNames().stream()
                .map(name -> catalog.table(name).orElseThrow())
                .toList();
    }

    /** Each one's shortest time. They take turns, so that warm-up and noise hit all alike. */
    private double[] best(List<Callable<Double>> rivals) throws Exception {
        double[] best = new double[rivals.size()];
        Arrays.fill(best, Double.POSITIVE_INFINITY);
        for (int run = 0; run < runs; run++) {
            for (int i = 0; i < best.length; i++) {
                best[i] = Math.min(best[i], rivals.get(i).call());
            }
        }
        return best;
    }

    private static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    @FormatMethod
    private void report(String format, Object... figures) {
        if (runs > 0) {
            System.out.println(String.format(Locale.ROOT, format, figures));
        }
    }
}
