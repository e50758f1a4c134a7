package dev.reckon.benchmarks.facts;

import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.Truth;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A filter on a sample of 2,048 rows, reading the condition included. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class InterpreterBenchmark {
    private static final int ROWS = 2_048;

    @Param({
        "n BETWEEN 100 AND 500",
        "n IN (1, 5, 9, 20, 77, 300, 512, 900)",
        "kind = 'kind 3' AND (n < 200 OR n IS NULL)",
        "title LIKE '%77%'",
        "n % 7 = 3"
    })
    String filter;

    private final Interpreter interpreter = Interpreter.forEstimates();
    private List<ColumnVector> columns;
    private RexNode condition;

    @Setup
    public void fill() {
        Random random = new Random(1);
        columns = List.of(
                column(ValueType.INTEGER, () -> random.nextInt(1_000)),
                ((BytesVector) column(ValueType.STRING, () -> "kind " + random.nextInt(20))).withDictionary(),
                column(ValueType.STRING, () -> "a title with number " + random.nextInt()));
        try (TestCatalog catalog = new TestCatalog().table("t", "n INTEGER, kind VARCHAR, title VARCHAR", "")) {
            condition = ((Project) catalog.convert("SELECT " + filter + " FROM t"))
                    .getProjects()
                    .getFirst();
        }
    }

    @Benchmark
    public Truth test() {
        return interpreter.test(condition, ROWS, columns::get);
    }

    private static ColumnVector column(ValueType type, Supplier<Object> values) {
        return ColumnVector.of(type, Stream.generate(values).limit(ROWS).toArray());
    }
}
