package dev.reckon.benchmarks.race;

import com.google.errorprone.annotations.FormatMethod;
import dev.reckon.testing.Answer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Times queries as an engine plans them and as Reckon does, by turns, and prints the score. */
final class Race {
    /** How much slower than the engine's own plan counts as a loss. */
    private static final double SLOWER = 1.5;

    private final int runs;
    private final List<Heat> heats = new ArrayList<>();

    /** A run's time, and its answer unless it was cut off. */
    private record Lap(double millis, Optional<Answer> answer) {
        static Lap of(Supplier<Optional<Answer>> run) {
            long start = System.nanoTime();
            Optional<Answer> answer = run.get();
            return new Lap((System.nanoTime() - start) / 1e6, answer);
        }
    }

    private record Heat(String name, double theirs, double ours, boolean right) {}

    Race(String engine, int runs) {
        this.runs = runs;
        print("%-8s %12s %12s %9s %12s", "query", engine + " ms", "Reckon ms", "speed-up", "planning ms");
    }

    /**
     * Runs one query both ways, and keeps the best time of each. A run that was cut off is not repeated.
     *
     * @param planning how long Reckon took to plan, which is shown and not counted
     * @param excuse asked if the answers differ: whether the query allows both
     */
    void run(
            String name,
            Supplier<Optional<Answer>> theirs,
            Supplier<Optional<Answer>> ours,
            Duration planning,
            Supplier<Boolean> excuse) {
        Lap their = Lap.of(theirs);
        Lap our = Lap.of(ours);
        for (int run = 1; run < runs; run++) {
            their = again(their, theirs);
            our = again(our, ours);
        }
        Optional<Answer> expected = their.answer();
        Optional<String> difference = our.answer()
                .flatMap(answer -> expected.flatMap(answer::differenceFrom))
                .filter(_ -> !excuse.get());
        heats.add(new Heat(name, their.millis(), our.millis(), difference.isEmpty()));
        print(
                "%-8s %12.1f %12.1f %9.2f %12.1f%s%s",
                name,
                their.millis(),
                our.millis(),
                their.millis() / our.millis(),
                planning.toNanos() / 1e6,
                expected.isPresent() && our.answer().isPresent() ? "" : "  cut off",
                difference.map(text -> "  WRONG. " + text).orElse(""));
    }

    /** Prints the totals, and says whether every answer was right. */
    boolean finish() {
        double logs = heats.stream()
                .mapToDouble(heat -> Math.log(heat.theirs() / heat.ours()))
                .average()
                .orElse(0);
        print(
                "%d queries: %.0f ms alone, %.0f ms with Reckon; speed-up %.2f on the geometric mean",
                heats.size(),
                heats.stream().mapToDouble(Heat::theirs).sum(),
                heats.stream().mapToDouble(Heat::ours).sum(),
                Math.exp(logs));
        print("Over %.1f times slower: %s", SLOWER, names(heat -> heat.ours() > SLOWER * heat.theirs()));
        print("Wrong: %s", names(heat -> !heat.right()));
        return heats.stream().allMatch(Heat::right);
    }

    private static Lap again(Lap best, Supplier<Optional<Answer>> run) {
        if (best.answer().isEmpty()) {
            return best;
        }
        Lap next = Lap.of(run);
        return next.millis() < best.millis() ? next : best;
    }

    private String names(Predicate<Heat> chosen) {
        String names = heats.stream().filter(chosen).map(Heat::name).collect(Collectors.joining(" "));
        return names.isEmpty() ? "none" : names;
    }

    @FormatMethod
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
