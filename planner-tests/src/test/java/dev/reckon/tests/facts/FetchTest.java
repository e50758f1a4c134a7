package dev.reckon.tests.facts;

import static dev.reckon.tests.facts.AnalyzedCatalog.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.session.Session;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class FetchTest {
    private static final String COLUMNS = "k INTEGER, v INTEGER, unread INTEGER";
    private static final String JOIN =
            "SELECT a.v FROM a JOIN b ON a.k = b.k JOIN c ON b.k = c.k JOIN a a2 ON a2.k = c.v";
    private static final TestCatalog CATALOG = new TestCatalog()
            .table("a", COLUMNS, "(1, 1, 1)")
            .table("b", COLUMNS, "(1, 1, 1)")
            .table("c", COLUMNS, "(1, 1, 1)");
    private static final Session PATIENT = Session.defaults().with(Fetcher.TIMEOUT, 60_000L);

    private final List<StatisticsRequest> requests = new CopyOnWriteArrayList<>();

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    @Test
    void asksOnceATableAndForAllTablesAtOnce() {
        CountDownLatch everyTable = new CountDownLatch(3);
        Plan plan = plan(JOIN + " WHERE b.v > 0", PATIENT, request -> {
            requests.add(request);
            everyTable.countDown();
            Uninterruptibles.awaitUninterruptibly(everyTable);
            return Optional.of(TableStatistics.declared(777));
        });

        assertThat(requests).extracting(request -> request.table().bare()).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(requests).allMatch(request -> request.columns().equals(Set.of("k", "v")));
        assertThat(scanRows(plan)).containsOnly(777.0);
    }

    @Test
    void aFailureCostsOnlyAccuracy() {
        Plan plan = plan(JOIN, PATIENT, request -> {
            if (request.table().bare().equals("b")) {
                throw new IllegalStateException("cannot reach db?password=secret");
            }
            return Optional.of(TableStatistics.declared(777));
        });

        assertThat(plan.explain(ExplainFormat.TEXT))
                .contains("Statistics for b could not be fetched (IllegalStateException)")
                .doesNotContain("secret");
        assertThat(scanRows(plan)).filteredOn(rows -> rows == 777).hasSize(3);
        assertThat(CATALOG.run(plan.rel()).lines()).containsExactly("1");
    }

    @Test
    void aColumnThatFailsWhenItIsReadCostsOnlyAccuracy() {
        TableStatistics lazy = new TableStatistics(
                new TableFacts(OptionalLong.empty(), failingColumns(), Keys.NONE),
                new TableEstimates(
                        777, OptionalLong.empty(), failingColumns(), Keys.NONE, TableEstimates.Origin.ANALYZED));
        Plan plan = plan(JOIN + " WHERE b.v > 0", PATIENT, _ -> Optional.of(lazy));

        assertThat(plan.explain(ExplainFormat.TEXT))
                .contains("Statistics for b could not be fetched (IllegalStateException)")
                .doesNotContain("secret");
        assertThat(scanRows(plan)).containsOnly(777.0);
        assertThat(CATALOG.run(plan.rel()).lines()).containsExactly("1");
    }

    @Test
    void aLateProviderIsLeftBehind() {
        CountDownLatch never = new CountDownLatch(1);
        try {
            Plan plan = plan(JOIN, Session.defaults().with(Fetcher.TIMEOUT, 5L), _ -> {
                Uninterruptibles.awaitUninterruptibly(never);
                return Optional.empty();
            });

            assertThat(plan.explain(ExplainFormat.TEXT)).contains("Statistics for c did not arrive within 5 ms");
            assertThat(CATALOG.run(plan.rel()).lines()).containsExactly("1");
        } finally {
            never.countDown();
        }
    }

    @Test
    void waitingCanBeCancelled() {
        CountDownLatch never = new CountDownLatch(1);
        AtomicBoolean asked = new AtomicBoolean();
        Optimizer optimizer = Optimizer.builder()
                .statistics(_ -> {
                    asked.set(true);
                    Uninterruptibles.awaitUninterruptibly(never);
                    return Optional.empty();
                })
                .build();
        try {
            assertThatThrownBy(() -> optimizer.optimize(CATALOG.convert(JOIN), PATIENT, asked::get))
                    .isInstanceOf(CancellationException.class);
        } finally {
            never.countDown();
        }
    }

    @Test
    void aFullExecutorCostsOnlyAccuracy() {
        Plan plan = Optimizer.builder()
                .statistics(_ -> Optional.empty())
                .executor(_ -> {
                    throw new RejectedExecutionException();
                })
                .build()
                .optimize(CATALOG.convert(JOIN + " WHERE b.v > 0"), PATIENT);

        assertThat(plan.explain(ExplainFormat.TEXT)).contains("(RejectedExecutionException)");
    }

    @Test
    void asksOnlyAboutTheSurvivorsOfVeryManyPartitions() {
        Plan plan = plan("SELECT v FROM a WHERE k >= 60000 AND v = 5", PATIENT, new StatisticsProvider() {
            @Override
            public Optional<TableStatistics> statistics(StatisticsRequest request) {
                requests.add(request);
                return Optional.of(new TableStatistics(
                        TableFacts.NONE,
                        TableEstimates.declared(
                                10.0 * request.partitions().orElseThrow().size())));
            }

            @Override
            public List<Partition> partitions(TableName table, Set<String> columns) {
                return LongStream.range(0, 100_000)
                        .mapToObj(k -> new Partition("p" + k, constant("k", k)))
                        .toList();
            }
        });

        assertThat(requests)
                .singleElement()
                .matches(request -> request.partitions().orElseThrow().size() == 40_000);
        assertThat(nodes(plan.rel(), PartitionScan.class).getFirst().partitions())
                .hasSize(40_000);
        assertThat(scanRows(plan)).containsExactly(400_000.0);
    }

    @Test
    void withNoProviderTakesRowsKeysAndTypesFromCalcite() {
        SchemaPlus schema = Frameworks.createRootSchema(false);
        schema.add("t", new AbstractTable() {
            @Override
            public RelDataType getRowType(RelDataTypeFactory types) {
                return types.builder()
                        .add("id", SqlTypeName.INTEGER)
                        .add("v", SqlTypeName.INTEGER)
                        .build();
            }

            @Override
            public Statistic getStatistic() {
                return Statistics.of(1234, List.of(ImmutableBitSet.of(0)));
            }
        });
        RelBuilder builder = RelBuilder.create(
                Frameworks.newConfigBuilder().defaultSchema(schema).build());
        RelNode scan = builder.scan("t").peek();
        RexNode present = builder.getRexBuilder().makeCall(SqlStdOperatorTable.IS_NOT_NULL, builder.field("v"));
        RelNode query = Plans.aggregate(Plans.filter(scan, List.of(present)), ImmutableBitSet.of(0, 1), List.of());
        Plan plan = Optimizer.builder().build().optimize(query, Session.defaults());

        assertThat(nodes(plan.rel(), RelNode.class))
                .noneMatch(node -> node instanceof Aggregate || node instanceof Filter);
        assertThat(scanRows(plan)).containsExactly(1234.0);
    }

    private static <T> Map<String, T> failingColumns() {
        return Maps.asMap(Set.of("k", "v"), _ -> {
            throw new IllegalStateException("cannot reach db?password=secret");
        });
    }

    private static TableFacts constant(String column, long value) {
        return new TableFacts(
                OptionalLong.empty(),
                Map.of(column, ColumnFacts.constant(ValueType.INTEGER, Value.of(value))),
                Keys.NONE);
    }

    private static Plan plan(String sql, Session session, StatisticsProvider provider) {
        return Optimizer.builder().statistics(provider).build().optimize(CATALOG.convert(sql), session);
    }

    private static List<Double> scanRows(Plan plan) {
        return nodes(plan.rel(), TableScan.class).stream()
                .map(scan -> plan.estimator().rows(scan).rows())
                .toList();
    }
}
