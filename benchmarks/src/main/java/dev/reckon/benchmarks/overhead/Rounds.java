package dev.reckon.benchmarks.overhead;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times tasks that take turns. */
final class Rounds {
    private static final int MOST_ROUNDS = 5_000;

    interface Task {
        void run(int round) throws Exception;
    }

    private Rounds() {}

    /** Each task's median milliseconds over the later half of the rounds that fit in some time, and at least one. */
    static List<Double> medians(Duration time, Task... tasks) throws Exception {
        List<List<Double>> times = Stream.<List<Double>>generate(ArrayList::new)
                .limit(tasks.length)
                .toList();
        long end = System.nanoTime() + time.toNanos();
        for (int round = 1; round == 1 || (round <= MOST_ROUNDS && System.nanoTime() < end); round++) {
            for (int task = 0; task < tasks.length; task++) {
                times.get(task).add(once(tasks[task], round));
            }
        }
        return times.stream()
                .map(all -> Quantiles.median().compute(all.subList(all.size() / 2, all.size())))
                .toList();
    }

    private static double once(Task task, int round) throws Exception {
        long start = System.nanoTime();
        task.run(round);
        return (System.nanoTime() - start) / 1e6;
    }
}
