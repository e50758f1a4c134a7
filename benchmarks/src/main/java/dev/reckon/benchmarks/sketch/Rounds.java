package dev.reckon.benchmarks.sketch;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times rivals in turns. */
final class Rounds {
    private static final int LEAST_ROUNDS = 3;

    private Rounds() {}

    /** Each rival's median milliseconds, over the rounds that fit the time. The caller has warmed them up. */
    static double[] medians(List<Runnable> rivals, Duration time) {
        List<List<Double>> millis = Stream.<List<Double>>generate(ArrayList::new)
                .limit(rivals.size())
                .toList();
        long deadline = System.nanoTime() + time.toNanos();
        for (int round = 0; round < LEAST_ROUNDS || System.nanoTime() < deadline; round++) {
            for (int rival = 0; rival < rivals.size(); rival++) {
                long start = System.nanoTime();
                rivals.get(rival).run();
                millis.get(rival).add((System.nanoTime() - start) / 1e6);
            }
        }
        return millis.stream().mapToDouble(Quantiles.median()::compute).toArray();
    }
}
