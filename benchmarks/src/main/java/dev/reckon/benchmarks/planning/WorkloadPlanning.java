package dev.reckon.benchmarks.planning;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Plans the queries of a workload such as the Join Order Benchmark in turn, so that the percentiles are over queries.
 * Give it {@code -p catalog=FOLDER}: a catalog with one query a file in its sub-folder {@code queries}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 5)
@Measurement(iterations = 2, time = 5)
public class WorkloadPlanning {
    @Param("job")
    String catalog;

    @Param({"RECKON", "CALCITE_HEURISTIC", "CALCITE_DPHYP"})
    Planner planner;

    private final List<String> queries = new ArrayList<>();
    private int next;
    private Reckon reckon;
    private Supplier<RelNode> planning;

    @Setup(Level.Trial)
    public void open() throws IOException {
        reckon = Reckon.open(catalog, new Settings());
        try (Stream<Path> files = Files.list(Path.of(catalog, "queries"))) {
            for (Path file : files.sorted().toList()) {
                queries.add(Files.readString(file));
            }
        }
    }

    @Setup(Level.Invocation)
    public void convert() {
        planning = planner.prepare(reckon, queries.get(next++ % queries.size()));
    }

    @Benchmark
    public RelNode plan() {
        return planning.get();
    }

    @TearDown
    public void close() {
        reckon.close();
    }
}
