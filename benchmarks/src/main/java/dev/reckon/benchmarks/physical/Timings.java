package dev.reckon.benchmarks.physical;

import com.google.common.math.Quantiles;
import dev.reckon.engine.Reckon;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Times plans that should give the same rows. */
final class Timings {
    private static final int LEAST_ROUNDS = 3;
    private static final int MOST_ROUNDS = 15;
    private static final long NANOS_WANTED = 700_000_000;

    private Timings() {}

    /** Each plan's median milliseconds. They take turns, after a round that warms them up and checks that they agree. */
    static double[] medians(Reckon reckon, List<RelNode> plans) {
        if (plans.stream()
                        .map(plan -> reckon.backend().run(plan).toList())
                        .distinct()
                        .count()
                != 1) {
            throw new IllegalStateException("The plans give different rows");
        }
        double[][] millis = new double[plans.size()][MOST_ROUNDS];
        long deadline = System.nanoTime() + NANOS_WANTED;
        int rounds = 0;
        for (; rounds < LEAST_ROUNDS || (rounds < MOST_ROUNDS && System.nanoTime() < deadline); rounds++) {
            for (int plan = 0; plan < plans.size(); plan++) {
                long start = System.nanoTime();
                reckon.backend().run(plans.get(plan)).toList();
                millis[plan][rounds] = (System.nanoTime() - start) / 1e6;
            }
        }
        int done = rounds;
        return Arrays.stream(millis)
                .mapToDouble(times -> Quantiles.median().compute(Arrays.copyOf(times, done)))
                .toArray();
    }
}
