package dev.reckon.benchmarks.scale;

import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.sql.SqlFrontEnd;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.session.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures the store, the heap and planning for a table of very many files, which are all that is simulated. */
@Command(name = "ScaleBenchmark", mixinStandardHelpOptions = true, description = "Plans against simulated partitions.")
public final class ScaleBenchmark implements Runnable, Catalog {
    private static final int RUNS = 21;
    private static final int WARM_UP_RUNS = 500;

    @Parameters(description = "A folder for the store, which is kept. The first run fills it.")
    private Path store;

    @Option(names = "--partitions", description = "Of 1 GB each; ${DEFAULT-VALUE} by default.")
    private int partitions = 100_000;

    private final Map<String, CatalogTable> tables = new TreeMap<>();
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
    private final Optimizer optimizer =
            Optimizer.builder().target(DuckDbBackend.TARGET).build();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ScaleBenchmark()).execute(arguments));
    }

    @Override
    public void run() {
        tables.put("users", SimulatedTable.users());
        fill();
        System.out.printf(
                "Store: %,d MB, of which %,d MB are read to open it%n",
                megabytes(_ -> true), megabytes(file -> !file.toString().contains("volumes-")));
        long heapWithTable = measure();
        tables.remove("events");
        System.out.printf("Heap: %,d MB%n", (heapWithTable - heapInUse()) / 1_000_000);
    }

    /** It also warms the optimizer up. */
    private void fill() {
        tables.put("events", SimulatedTable.events(partitions));
        try (Planner planner = new Planner()) {
            report("Analysis, without the reading", planner::analyze);
            IntStream.range(0, WARM_UP_RUNS).forEach(run -> planner.plan(oneDay(run % RUNS)));
        }
    }

    /** Returns the heap in use after planning. */
    private long measure() {
        try (Planner planner = new Planner()) {
            report("Opening the store, and a first plan", () -> planner.plan(oneDay(0)));
            queries().forEach((name, query) -> timePlanning(planner, name, query));
            long heap = heapInUse();
            tables.put("events", SimulatedTable.events(partitions + 1));
            long start = System.currentTimeMillis();
            report("Refresh after one more partition", planner::analyze);
            System.out.printf(
                    "  It wrote %,d MB%n", megabytes(file -> file.toFile().lastModified() >= start));
            return heap;
        }
    }

    /** Each run has other literals, so that none finds its partitions' statistics already merged. */
    private Map<String, IntFunction<String>> queries() {

        Map<String, IntFunction<String>> filters = new LinkedHashMap<>();
        filters.put("one day", run -> days(run, 1));
        filters.put("30 days", run -> days(run, 30));
        filters.put("365 days", run -> days(run, 365));
        filters.put(
                "one id, by the files' bounds", run -> "id = " + SimulatedTable.ROWS_PER_FILE * partitions / (run + 2));
        filters.put("one hour of every day", run -> "hour_of = " + run % SimulatedTable.HOURS);
        filters.put("a function of the date", run -> "extract(day FROM date_of) = " + (1 + run % 28));
        filters.put("all but a few days", run -> "date_of > DATE '" + SimulatedTable.FIRST_DAY.plusDays(run) + "'");
        filters.put("nothing to prune", run -> "amount > " + (5000 + run));
        return Maps.transformValues(filters, filter -> run -> query(filter.apply(run)));
    }

    private String oneDay(int run) {
        return query(days(run, 1));
    }

    private static String query(String filter) {
        return "SELECT u.country, sum(amount) FROM events e JOIN users u ON e.user_id = u.user_id WHERE %s GROUP BY u.country"
                .formatted(filter);
    }

    private String days(int run, int length) {
        LocalDate from = SimulatedTable.FIRST_DAY.plusDays((long) run * partitions / SimulatedTable.HOURS / (3 * RUNS));
        return "date_of >= DATE '%s' AND date_of < DATE '%s'".formatted(from, from.plusDays(length));
    }

    private static void timePlanning(Planner planner, String name, IntFunction<String> query) {
        double[] millis = IntStream.rangeClosed(1, RUNS)
                .mapToDouble(run -> millis(() -> planner.plan(query.apply(run))))
                .sorted()
                .toArray();
        System.out.printf("  %-30s median %6.1f ms, worst %6.1f ms%n", name, millis[RUNS / 2], millis[RUNS - 1]);
    }

    private static void report(String what, Runnable work) {
        System.out.printf("%s: %,.0f ms%n", what, millis(work));
    }

    private static double millis(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    private static long heapInUse() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }

    private long megabytes(Predicate<Path> counted) {
        try (Stream<Path> files = Files.walk(store)) {
            return files.filter(Files::isRegularFile)
                            .filter(counted)
                            .mapToLong(file -> file.toFile().length())
                            .sum()
                    / 1_000_000;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String location() {
        return "simulated";
    }

    @Override
    public List<String> tableNames() {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        return Optional.ofNullable(tables.get(name));
    }

    /** All that a statement goes through after its tables are listed. */
    private final class Planner implements AutoCloseable {
        private final CatalogStatistics statistics = new CatalogStatistics(
                ScaleBenchmark.this, store, duckDb, 1, System.err::println, Optional.of(new SimulatedScanner()));
        private final LinkedSamples samples =
                new LinkedSamples(ScaleBenchmark.this, statistics, SampleOptions.AS_BEFORE, System.err::println);

        void analyze() {
            statistics.analyze(tables.values(), false, Progress.NONE);
            samples.analyze(tables.values());
        }

        void plan(String sql) {
            Query query = new SqlFrontEnd(ScaleBenchmark.this).convert(sql);
            statistics.refresh(query.tables(), Progress.NONE);
            samples.refresh(query.tables());
            var _ = optimizer
                    .withStatistics(samples.attachTo(statistics.provider(query.tables())))
                    .optimize(query.rel(), Session.defaults());
        }

        @Override
        public void close() {
            statistics.close();
        }
    }
}
