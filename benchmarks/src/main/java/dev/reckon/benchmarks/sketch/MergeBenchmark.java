package dev.reckon.benchmarks.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import dev.reckon.stats.sketch.SketchBuilder;
import dev.reckon.stats.sketch.SketchColumn;
import dev.reckon.stats.sketch.SketchFamily;
import dev.reckon.stats.sketch.SketchType;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.SectionWriter;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * Merges a mapped column of sketches where they lie, and again with each first copied to the heap. That copy is the
 * cheapest there is: one array, and nothing decoded. Its argument is a folder for the 2.5 GB of sketches.
 */
public final class MergeBenchmark {
    private static final String COLUMN = "sketches";
    private static final long MANY_USERS = 100_000_000;

    /** Each sketch is of so many draws among so many users. The fewer the users, the more the sketches overlap. */
    private record Case(SketchType type, int sketches, int draws, long users) {}

    private static final List<Case> CASES = List.of(
            new Case(SketchFamily.THETA.sized(1024), 50_000, 2000, MANY_USERS),
            new Case(SketchFamily.THETA.sized(8192), 5_000, 16_000, MANY_USERS),
            new Case(SketchFamily.THETA.sized(1024), 50_000, 2000, 100_000),
            new Case(SketchFamily.THETA.sized(1024), 50_000, 2000, 4000),
            new Case(SketchFamily.TUPLE.sized(512), 50_000, 1000, MANY_USERS),
            new Case(SketchFamily.HLL.sized(13), 50_000, 2000, MANY_USERS),
            new Case(SketchFamily.CPC.byDefault(), 50_000, 2000, MANY_USERS),
            new Case(SketchFamily.KLL.byDefault(), 50_000, 1000, MANY_USERS));

    private MergeBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Store store = new Store(Path.of(arguments[0]));
        System.out.println(
                "family  size sketches      users   bytes  in place ms  copied ms  ratio  allocated bytes a sketch: in place, copied");
        for (Case test : CASES) {
            report(test, SketchColumn.read(file(store, test), COLUMN).orElseThrow());
        }
    }

    private static void report(Case test, SketchColumn column) {
        SketchType type = test.type();
        // KLL is random.
        if (!Arrays.equals(merge(type, column, UnaryOperator.identity()), merge(type, column, MergeBenchmark::copy))
                && type.family() != SketchFamily.KLL) {
            throw new IllegalStateException("The two ways give different sketches");
        }
        List<Runnable> ways = List.of(
                () -> merge(type, column, UnaryOperator.identity()), () -> merge(type, column, MergeBenchmark::copy));
        double[] millis = Rounds.medians(ways, Duration.ofSeconds(1));
        System.out.printf(
                "%-6s %5d %8d %10d %7d %12.1f %10.1f %6.1f %10d %8d%n",
                type.family(),
                type.size(),
                column.size(),
                test.users(),
                requireNonNull(column.get(0)).byteSize(),
                millis[0],
                millis[1],
                millis[1] / millis[0],
                allocated(ways.get(0)) / column.size(),
                allocated(ways.get(1)) / column.size());
    }

    private static byte[] merge(SketchType type, SketchColumn column, UnaryOperator<MemorySegment> fetch) {
        SketchBuilder union = type.newBuilder();
        for (int row = 0; row < column.size(); row++) {
            union.merge(fetch.apply(requireNonNull(column.get(row))));
        }
        return requireNonNull(union.toBytes());
    }

    private static MemorySegment copy(MemorySegment view) {
        return MemorySegment.ofArray(view.toArray(JAVA_BYTE));
    }

    private static long allocated(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private static SectionFile file(Store store, Case test) throws IOException {
        Optional<SectionFile> known = store.read(test.toString());
        if (known.isPresent()) {
            return known.get();
        }
        SplittableRandom random = new SplittableRandom(1);
        try (SectionWriter file = store.writer(test.toString())) {
            SketchColumn.Writer column = new SketchColumn.Writer(file, COLUMN);
            for (int row = 0; row < test.sketches(); row++) {
                SketchBuilder sketch = test.type().newBuilder();
                random.longs(test.draws(), 0, test.users()).forEach(user -> sketch.add(user, 1));
                column.add(sketch.toBytes());
            }
            column.finish();
            return file.commit();
        }
    }
}
