package dev.reckon.benchmarks.planning;

import dev.reckon.benchmarks.qerror.JoinGenerator;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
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
 * Plans joins over real data with linked samples, each query a new one with new literals, beside Calcite with none. Give
 * it {@code -p catalog=FOLDER}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 6, time = 5)
@Measurement(iterations = 2, time = 4)
public class SampledJoinPlanning {
    @Param("tpch")
    String catalog;

    @Param("8")
    int tables;

    @Param({"RECKON", "CALCITE_HEURISTIC"})
    Planner planner;

    private Reckon reckon;
    private JoinGenerator generator;
    private Supplier<RelNode> planning;

    @Setup(Level.Trial)
    public void open() {
        reckon = Reckon.open(catalog, new Settings());
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb()) {
            generator = new JoinGenerator(reckon, duckDb, 1);
        }
    }

    @Setup(Level.Invocation)
    public void convert() {
        planning = planner.prepare(reckon, generator.innerJoin(tables));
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
