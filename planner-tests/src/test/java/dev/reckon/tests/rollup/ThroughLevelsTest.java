package dev.reckon.tests.rollup;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import dev.reckon.tests.rollup.RandomReadings.Clock;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/** The same rows give the same results through no level, one and three: when built, with late rows, and refreshed. */
class ThroughLevelsTest {
    private static final List<String> TABLES = List.of("plain", "single", "triple");
    private static final int QUERIES_A_STAGE = 3;

    private static final String EXACT = "count(*), count(n), sum(n), avg(n), max(n), sum(x), avg(x), min(x), sum(zone)";
    private static final String LOOSE = """
            first_with_time(gauge, ts), last_with_time(gauge, ts), DISTINCTCOUNTTHETASKETCH(visitor),
            DISTINCTCOUNTHLL(visitor), DISTINCTCOUNTCPCSKETCH(visitor), tuple_estimate(tuple_sketch(visitor, 1)),
            PERCENTILEKLL(x, 50)""";

    /** Over three standard errors of each family at its default size, and KLL's bound on ranks. */
    private static final double COUNT_ERROR = 0.05;

    private static final double RANK_ERROR = 0.02;

    /** {@code -Dreckon.rollup.seeds=N} tries more. */
    @Provide
    Arbitrary<Integer> seeds() {
        return Arbitraries.integers().between(1, Integer.getInteger("reckon.rollup.seeds", 1));
    }

    @Property(seed = "1", generation = GenerationMode.EXHAUSTIVE, shrinking = ShrinkingMode.OFF)
    void giveTheSameResults(@ForAll("seeds") int seed, @ForAll Clock clock) {
        RandomReadings readings = new RandomReadings(Objects.hash(seed, clock.name()), clock);
        try (TestCatalog catalog = new TestCatalog()) {
            add(catalog, readings, "a", readings.rows(500));
            add(catalog, readings, "b", readings.rows(300));
            build(catalog, readings);
            query(catalog, readings);

            add(catalog, readings, "late", readings.lateRows(40));
            query(catalog, readings);

            build(catalog, readings);
            query(catalog, readings);
        }
        Statistics.coverage(throughLevels -> throughLevels.check(true).percentage(share -> share > 50));
    }

    private static void add(
            TestCatalog catalog, RandomReadings readings, String file, List<List<@Nullable Object>> rows) {
        TABLES.forEach(table -> catalog.table(table + "/" + file, readings.columns(), rows));
    }

    private static void build(TestCatalog catalog, RandomReadings readings) {
        RolledUp.build(catalog, "\"table\": \"single\", " + readings.spec(), "hour");
        RolledUp.build(catalog, "\"table\": \"triple\", " + readings.spec(), "minute", "hour", "day");
    }

    private static void query(TestCatalog catalog, RandomReadings readings) {
        for (int i = 0; i < QUERIES_A_STAGE; i++) {
            String keys = readings.keys();
            String where = " WHERE " + readings.condition();
            String grouped = where + " GROUP BY 1, 2";
            Answer expected = catalog.asWritten("SELECT " + keys + ", " + EXACT + " FROM plain" + grouped);
            Map<List<?>, List<List<@Nullable Object>>> groups =
                    catalog.asWritten("SELECT " + keys + ", ts, gauge, visitor, x FROM plain" + where).rows().stream()
                            .collect(groupingBy(row -> row.subList(0, 2)));
            for (String table : TABLES) {
                String sql = "SELECT " + keys + ", " + EXACT + " FROM " + table + grouped;
                assertThat(run(catalog, sql, table).differenceFrom(expected))
                        .as(sql)
                        .isEmpty();

                String loose = "SELECT " + keys + ", " + LOOSE + " FROM " + table + grouped;
                List<List<@Nullable Object>> results =
                        run(catalog, loose, table).rows();
                assertThat(results).as(loose).hasSize(groups.size());
                results.forEach(row -> checkLoose(loose, row, Objects.requireNonNull(groups.get(row.subList(0, 2)))));
            }
        }
    }

    private static Answer run(TestCatalog catalog, String sql, String table) {
        Plan plan = catalog.plan(sql, Session.defaults());
        if (table.equals("triple")) {
            Statistics.collect(!Set.of(table).containsAll(RolledUp.tablesRead(plan)));
        }
        return catalog.run(plan.rel());
    }

    /** A group's rows are its keys and then ts, gauge, visitor and x. */
    private static void checkLoose(String sql, List<@Nullable Object> result, List<List<@Nullable Object>> rows) {
        assertThat(tied(rows, byTime())).as(sql).contains(result.get(2));
        assertThat(tied(rows, byTime().reversed())).as(sql).contains(result.get(3));

        double visitors = values(rows, 4).stream().distinct().count();
        for (Object estimate : result.subList(4, 8)) {
            assertThat(number(estimate)).as(sql).isCloseTo(visitors, within(1 + visitors * COUNT_ERROR));
        }

        List<Double> sorted = values(rows, 5).stream().sorted().toList();
        if (sorted.isEmpty()) {
            assertThat(result.get(8)).as(sql).isNull();
        } else {
            assertThat(sorted).as(sql).contains(number(result.get(8)));
            assertThat((double) sorted.indexOf(number(result.get(8))))
                    .as(sql)
                    .isCloseTo(sorted.size() / 2.0, within(1 + sorted.size() * RANK_ERROR));
        }
    }

    /** The gauges at the time that comes first, or NULL alone if no row has both. */
    private static List<@Nullable Object> tied(
            List<List<@Nullable Object>> rows, Comparator<List<@Nullable Object>> order) {
        List<List<@Nullable Object>> candidates = rows.stream()
                .filter(row -> row.get(2) != null && row.get(3) != null)
                .sorted(order)
                .toList();
        return candidates.isEmpty()
                ? Collections.singletonList(null)
                : candidates.stream()
                        .filter(row -> order.compare(row, candidates.getFirst()) == 0)
                        .<@Nullable Object>map(row -> row.get(3))
                        .toList();
    }

    private static Comparator<List<@Nullable Object>> byTime() {
        return Comparator.comparingDouble(row -> row.get(2) instanceof LocalDateTime time
                ? time.toInstant(ZoneOffset.UTC).toEpochMilli()
                : number(row.get(2)));
    }

    private static List<Double> values(List<List<@Nullable Object>> rows, int column) {
        return rows.stream()
                .filter(row -> row.get(column) != null)
                .map(row -> number(row.get(column)))
                .toList();
    }

    private static double number(@Nullable Object value) {
        return ((Number) Objects.requireNonNull(value)).doubleValue();
    }
}
