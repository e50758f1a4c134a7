package dev.reckon.tests.fuzz;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.reckon.engine.Engine;
import dev.reckon.optimizer.session.SessionProperties;
import dev.reckon.tests.backend.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Runs numbered queries. A number stands for a query, its tuning and its database, whatever runs before it. */
final class Campaign {
    private static final int QUERIES_PER_DATABASE = 200;

    /** As written, a query says nothing of the optimizer, so it runs on one engine at most. */
    private static final int TURNS_AS_WRITTEN = 4 * Engines.ALL.size();

    private static final int DRAWS = 4;

    private final Laboratory laboratory;
    private final Path output;
    private final Coverage coverage = new Coverage();
    private final Multiset<String> outcomes = TreeMultiset.create();
    private final Set<String> errors = new HashSet<>();
    private final List<String> faults = new ArrayList<>();

    /** @param output the folder for shrunk cases */
    Campaign(Laboratory laboratory, Path output) {
        this.laboratory = laboratory;
        this.output = output;
    }

    /** Runs the queries from one number to before another, or until it has found so many faults. */
    void run(long first, long end, int mostFaults) throws IOException, SQLException {
        for (long number = first; number < end && faults.size() < mostFaults; ) {
            long group = number / QUERIES_PER_DATABASE;
            Database database = RandomDatabase.of(group);
            try (Installation installation = new Installation(laboratory, database)) {
                SessionProperties properties = installation
                        .catalog(Engine.DUCKDB)
                        .optimizer(laboratory.duckDb(), Tuning.DEFAULT)
                        .properties();
                for (; number < end && number / QUERIES_PER_DATABASE == group && faults.size() < mostFaults; number++) {
                    judge(number, installation, database, properties);
                }
            }
            System.out.println("Before query " + number + ": " + outcomes);
        }
    }

    Coverage coverage() {
        return coverage;
    }

    List<String> faults() {
        return faults;
    }

    /** Most queries that are drawn have no rows, and those show little. So it draws again, a few times. */
    private void judge(long number, Installation installation, Database database, SessionProperties properties)
            throws IOException {
        Dice dice = new Dice(~number);
        Tuning tuning = Tuning.of(dice.seed(), properties);
        for (int draw = 1; ; draw++) {
            RandomQuery.Written written = RandomQuery.over(database, dice.seed());
            Case subject = Case.of(written, tuning, database);
            try {
                Trial trial = new Trial(installation, subject);
                if (draw >= DRAWS || !trial.expected().rows().isEmpty()) {
                    Optional<Fault> fault = firstFault(trial, (int) (number % TURNS_AS_WRITTEN));
                    outcomes.add(
                            fault.isPresent()
                                    ? "faulty"
                                    : trial.expected().rows().isEmpty() ? "clean with no rows" : "clean");
                    if (fault.isPresent()) {
                        keep(
                                number,
                                fault.get(),
                                () -> new Shrinker(laboratory, fault.get()).shrink(installation, written, subject));
                    }
                    return;
                }
            } catch (Trial.Unanswered e) {
                if (!e.isDataError() || !subject.mayFail()) {
                    outcomes.add("unanswered");
                    report("PostgreSQL does not answer query " + number + ": " + e.getMessage() + "\n"
                            + subject.textForPostgres());
                    return;
                }
            }
        }
    }

    private Optional<Fault> firstFault(Trial trial, int turn) {
        Optional<Fault> fault =
                turn < Engines.ALL.size() ? trial.run(Engines.ALL.get(turn), false, _ -> {}) : Optional.empty();
        for (Engine engine : Engines.ALL) {
            fault = fault.or(() -> trial.run(engine, true, coverage::add));
        }
        return fault;
    }

    /** Shrinking is slow, so an error is shrunk only the first time. */
    private void keep(long number, Fault fault, Supplier<Shrinker.Shrunk> shrinking) throws IOException {
        if (!fault.kind().equals(Fault.WRONG_ROWS) && !errors.add(fault.kind())) {
            report("Query " + number + " repeats an error: " + fault.kind());
            return;
        }
        Shrinker.Shrunk shrunk = shrinking.get();
        Path file = Files.createDirectories(output).resolve(number + ".yaml");
        Files.writeString(file, shrunk.kept().toYaml());
        report("Query %d, shrunk into %s\n%s\n%s\n%s"
                .formatted(number, file, shrunk.kept().query(), shrunk.kept().tuning(), shrunk.fault()));
    }

    private void report(String fault) {
        System.out.println(fault + "\n");
        faults.add(fault);
    }
}
