package dev.reckon.benchmarks.overhead;

import com.google.common.io.MoreFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times what users wait for, from end to end, beside plain DuckDB. */
@Command(
        name = "overhead.Overhead",
        mixinStandardHelpOptions = true,
        description = {
            "Prints milliseconds, Reckon's and then DuckDB's.",
            "Cold: from opening a catalog of which nothing is stored to the end of the first job.",
            "Warm: the same job again, with another literal.",
            "The command line is a new process each time, beside a new DuckDB database in this one."
        })
public final class Overhead implements Callable<Integer> {
    private static final Duration JIT_WARM_UP = Duration.ofSeconds(5);

    @Parameters(paramLabel = "DIR", description = "Where the data is generated, once.")
    Path data = Path.of("");

    @Option(names = "--cases", split = ",", description = "Of ${COMPLETION-CANDIDATES}; by default all.")
    List<Case> cases = List.of(Case.values());

    @Option(names = "--jobs", split = ",", description = "Of ${COMPLETION-CANDIDATES}; by default all.")
    List<Job> jobs = List.of(Job.values());

    @Option(names = "--ways", split = ",", description = "Of ${COMPLETION-CANDIDATES}; by default all.")
    List<Way> ways = List.of(Way.values());

    @Option(names = "--parts", description = "Times each case's query through JDBC beside its parts instead.")
    boolean parts;

    @Option(names = "--launcher", description = "By default ./reckon.")
    Path launcher = Path.of("./reckon");

    @Option(names = "--warm-ms", description = "How long each warm job is repeated; by default ${DEFAULT-VALUE}.")
    long warmMillis = 1_000;

    /** Takes the arguments that {@code --help} lists. */
    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Overhead())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        for (Case chosen : cases) {
            chosen.folder(data);
        }
        Path scratch = Files.createTempDirectory("reckon-overhead");
        try {
            if (parts) {
                SmallQueryParts.header();
                for (Case chosen : cases) {
                    SmallQueryParts.print(chosen, chosen.folder(data), scratch, Duration.ofMillis(warmMillis));
                }
            } else {
                loadEverything(scratch);
                Row.header("Case", "Job", "Way", "Cold", "DuckDB", "Warm", "DuckDB");
                for (Case chosen : cases) {
                    compare(chosen, scratch);
                }
            }
        } finally {
            MoreFiles.deleteRecursively(scratch);
        }
        return 0;
    }

    /** Loads and warms up both sides, and has the launcher build itself, which no case should pay for. */
    private void loadEverything(Path scratch) throws Exception {
        Path catalog = Case.TINY.folder(data);
        try (Runner ours = Way.LIBRARY.open(Case.TINY, catalog, scratch.resolve("first"), launcher);
                Runner theirs = new PlainDuckDb(Case.TINY, catalog, false)) {
            for (Job job : jobs) {
                ours.run(job, 0);
                theirs.run(job, 0);
            }
            Rounds.medians(JIT_WARM_UP, round -> ours.run(Job.QUERY, round));
        }
        if (ways.contains(Way.CLI)) {
            Way.launch(List.of(launcher.toString(), "--version"));
        }
    }

    private void compare(Case chosen, Path scratch) throws Exception {
        Path catalog = chosen.folder(data);
        for (Job job : jobs) {
            Timing reading = null;
            for (Way way : ways.stream().filter(way -> way.can(job)).toList()) {
                Path statistics = Files.createTempDirectory(scratch, "statistics");
                Timing ours = time(job, () -> way.open(chosen, catalog, statistics, launcher));
                Timing theirs;
                if (way == Way.CLI && job == Job.QUERY) {
                    theirs = time(job, () -> new PlainDuckDb(chosen, catalog, true));
                } else {
                    reading = reading != null ? reading : time(job, () -> new PlainDuckDb(chosen, catalog, false));
                    theirs = reading;
                }
                if (job == Job.QUERY && ours.rows != theirs.rows) {
                    throw new IllegalStateException(chosen + ": " + ours.rows + " rows against " + theirs.rows);
                }
                Row.print(
                        chosen,
                        job,
                        way,
                        ours.cold,
                        theirs.cold,
                        ours.warm,
                        way == Way.CLI ? theirs.cold : theirs.warm);
            }
        }
    }

    private record Timing(double cold, double warm, long rows) {}

    private Timing time(Job job, Callable<Runner> opener) throws Exception {
        long start = System.nanoTime();
        try (Runner runner = opener.call()) {
            long rows = runner.run(job, 0);
            double cold = (System.nanoTime() - start) / 1e6;
            double warm = Rounds.medians(Duration.ofMillis(warmMillis), round -> runner.run(job, round))
                    .getFirst();
            return new Timing(cold, warm, rows);
        }
    }
}
