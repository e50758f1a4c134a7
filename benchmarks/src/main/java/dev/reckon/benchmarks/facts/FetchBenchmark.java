package dev.reckon.benchmarks.facts;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.session.Session;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.testing.TestCatalog;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Whole plans over a provider that is slow, or that has very many partitions. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class FetchBenchmark {
    private static final int TABLES = 20;
    private static final Duration LATENCY = Duration.ofMillis(50);

    private final TestCatalog catalog = new TestCatalog();
    private final Optimizer slow = optimizer(LATENCY, 0);
    private final Optimizer partitioned = optimizer(Duration.ZERO, 100_000);
    private RelNode chain;
    private RelNode filtered;

    @Setup
    public void convert() {
        IntStream.range(0, TABLES).forEach(i -> catalog.file("t" + i + ".csv", "k,v\n1,1\n"));
        chain = catalog.convert(IntStream.range(1, TABLES)
                .mapToObj(i -> " JOIN t%d ON t%d.k = t%d.v".formatted(i, i, i - 1))
                .collect(Collectors.joining("", "SELECT COUNT(*) FROM t0", "")));
        filtered = catalog.convert("SELECT v FROM t0 WHERE k >= 50000");
    }

    /** One fetch takes 50 ms; twenty in a row would take 1,000. */
    @Benchmark
    public RelNode twentyTablesAtFiftyMilliseconds() {
        return slow.optimize(chain, Session.defaults()).rel();
    }

    @Benchmark
    public RelNode halfOfAHundredThousandPartitions() {
        return partitioned.optimize(filtered, Session.defaults()).rel();
    }

    @TearDown
    public void close() {
        catalog.close();
    }

    /** Every call to the provider takes the latency. */
    private static Optimizer optimizer(Duration latency, int partitionCount) {
        List<Partition> partitions = LongStream.range(0, partitionCount)
                .mapToObj(k -> new Partition(
                        "k=" + k,
                        new TableFacts(
                                OptionalLong.of(1_000),
                                Map.of("k", ColumnFacts.constant(ValueType.INTEGER, Value.of(k))),
                                Keys.NONE)))
                .toList();
        StatisticsProvider provider = new StatisticsProvider() {
            @Override
            public Optional<TableStatistics> statistics(StatisticsRequest request) {
                Uninterruptibles.sleepUninterruptibly(latency);
                return Optional.of(TableStatistics.declared(1_000_000));
            }

            @Override
            public List<Partition> partitions(TableName table, Set<String> columns) {
                Uninterruptibles.sleepUninterruptibly(latency);
                return partitions;
            }
        };
        return Optimizer.builder().statistics(provider).build();
    }
}
