package dev.reckon.tests.facts;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.session.Session;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.summary.TableSummary;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.testing.TestCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruningByRunsTest {
    private static final List<Field> FIELDS = Stream.of("id", "period", "amount")
            .map(name -> new Field(name, ValueType.INTEGER))
            .toList();
    private static final TestCatalog TABLES =
            new TestCatalog().table("t", "id BIGINT, period BIGINT, amount BIGINT", "(0, 0, 0)");
    private static final TableSummary SUMMARY = TableSummary.of(Maps.toMap(
            IntStream.range(0, 3000).mapToObj(Integer::toString).toList(), id -> partition(Integer.parseInt(id))));

    @AfterAll
    static void close() {
        TABLES.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id = 4321                   | 1
            period BETWEEN 3 AND 20        | 1800
            period > 0 AND amount > 50     | 2899
            amount > 50                 | 2999
            amount IS NULL              | 1
            amount > 50 OR period = 17     | 3000
            mod(period, 7) = 3             | 400
            period * 200 > id AND period < 9  | 0
            """)
    void keepsWhatLookingAtEachPartitionKeeps(String condition, int survivors) {
        assertThat(survivors(condition, SUMMARY.partitions()))
                .hasSize(survivors)
                .isEqualTo(survivors(condition, new ArrayList<>(SUMMARY.partitions())));
    }

    private static Summary partition(int n) {
        return SummaryCollector.summarize(
                FIELDS,
                Batch.of(
                        ColumnVector.of(ValueType.INTEGER, 2 * n, 2 * n + 1),
                        ColumnVector.of(ValueType.INTEGER, n / 100, n / 100),
                        n == 1777
                                ? ColumnVector.of(ValueType.INTEGER, 1, null)
                                : ColumnVector.of(ValueType.INTEGER, n % 10, 90 + n % 10)));
    }

    private static List<String> survivors(String condition, List<Partition> partitions) {
        StatisticsProvider provider = new StatisticsProvider() {
            @Override
            public Optional<TableStatistics> statistics(StatisticsRequest request) {
                return Optional.of(SUMMARY.statistics(request.partitions()));
            }

            @Override
            public List<Partition> partitions(TableName table, Set<String> columns) {
                return partitions;
            }

            @Override
            public boolean mayBlock() {
                return false;
            }
        };
        RelNode plan = Optimizer.builder()
                .statistics(provider)
                .build()
                .optimize(TABLES.convert("SELECT * FROM t WHERE " + condition), Session.defaults())
                .rel();
        while (!plan.getInputs().isEmpty()) {
            plan = plan.getInput(0);
        }
        return switch (plan) {
            case PartitionScan pruned -> pruned.partitions();
            case TableScan _ -> Lists.transform(partitions, Partition::id);
            default -> List.of();
        };
    }
}
