package dev.reckon.benchmarks.planning;

import com.google.common.io.MoreFiles;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

/** Plans one join of many tables, in a 512 MB heap. For 1,000 tables, pass {@code -p planner=RECKON} too. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx512m")
@Warmup(iterations = 2, time = 4)
@Measurement(iterations = 3, time = 1)
public class LargeJoinPlanning {
    @Param({"STAR", "CHAIN"})
    JoinShape shape;

    @Param({"50", "100"})
    int tables;

    @Param({"RECKON", "CALCITE_GREEDY"})
    Planner planner;

    private Path folder;
    private String sql;
    private Reckon reckon;
    private Supplier<RelNode> planning;

    @Setup(Level.Trial)
    public void open() throws IOException {
        folder = Files.createTempDirectory("reckon-joins");
        Path catalog = Files.createDirectory(folder.resolve("catalog"));
        sql = shape.write(catalog, tables);
        reckon = Reckon.open(catalog.toString(), new Settings().statisticsFolder(folder.resolve("statistics")));
    }

    @Setup(Level.Invocation)
    public void convert() {
        planning = planner.prepare(reckon, sql);
    }

    @Benchmark
    public RelNode plan() {
        return planning.get();
    }

    @TearDown
    public void close() throws IOException {
        reckon.close();
        MoreFiles.deleteRecursively(folder);
    }
}
