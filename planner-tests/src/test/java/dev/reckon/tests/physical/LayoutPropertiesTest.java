package dev.reckon.tests.physical;

import dev.reckon.optimizer.rel.PhysicalJoin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.calcite.rel.RelNode;

/** Any join of any two layouts, under any settings, gives the rows that DuckDB gives. Keys repeat and have NULLs. */
class LayoutPropertiesTest {
    private static final Map<String, String> LAYOUTS = new TreeMap<>(Map.ofEntries(
            Map.entry("by_a_4", "bucketed_by = 'a', bucket_count = 4, sorted_by = ARRAY['a', 'b']"),
            Map.entry("by_a_4_too", "bucketed_by = 'a', bucket_count = 4, sorted_by = 'a'"),
            Map.entry("by_a_2", "bucketed_by = 'a', bucket_count = 2, sorted_by = ARRAY['a NULLS FIRST', 'b']"),
            Map.entry("by_a_3", "bucketed_by = 'a', bucket_count = 3, sorted_by = 'a'"),
            Map.entry("by_a_down", "bucketed_by = 'a', bucket_count = 2, sorted_by = ARRAY['a DESC', 'b']"),
            Map.entry("by_a_unsorted", "bucketed_by = 'a', bucket_count = 4"),
            Map.entry("by_a_wide", "bucketed_by = 'a', bucket_count = 4, sorted_by = 'a'"),
            Map.entry("by_ab", "bucketed_by = ARRAY['a', 'b'], bucket_count = 2, sorted_by = ARRAY['a', 'b']"),
            Map.entry("by_ba", "bucketed_by = ARRAY['b', 'a'], bucket_count = 2, sorted_by = ARRAY['b', 'a']"),
            Map.entry("by_s", "bucketed_by = 's', bucket_count = 2, sorted_by = ARRAY['s', 'f']"),
            Map.entry("by_f", "bucketed_by = 'f', bucket_count = 2, sorted_by = 'f'"),
            Map.entry("in_parts", "partitioned_by = 'b', bucketed_by = 'a', bucket_count = 2, sorted_by = 'a'"),
            Map.entry("only_sorted", "sorted_by = ARRAY['a', 'b DESC']"),
            Map.entry("with_no_rows", "bucketed_by = 'a', bucket_count = 4, sorted_by = 'a'")));

    private static InProcess engine;

    @BeforeContainer
    static void writeTables() {
        engine = new InProcess();
        Random random = new Random(7);
        List<List<?>> rows = new ArrayList<>();
        for (int id = 0; id < 20 * (LAYOUTS.size() + 1); id++) {
            rows.add(Arrays.asList(
                    id,
                    pick(random, null, -1, 0, 1, 2, 3, 4, 5, 6),
                    pick(random, null, 0, 1, 2),
                    pick(random, null, "", "a", "ab", "\uFFFD", "\uD83D\uDE00"),
                    pick(random, null, "-0.0", "0.0", "NaN", "1.5", "-inf")));
        }
        engine.tables.table("source", "id INTEGER, a INTEGER, b INTEGER, s VARCHAR, f DOUBLE", rows);
        engine.execute("CREATE TABLE plain AS SELECT * FROM source WHERE id < 20");
        int first = 0;
        for (Map.Entry<String, String> table : LAYOUTS.entrySet()) {
            first += 20;
            engine.execute(
                    "CREATE TABLE %s WITH (%s) AS SELECT id, %s AS a, b, s, f FROM source WHERE id >= %d AND id < %d"
                            .formatted(
                                    table.getKey(),
                                    table.getValue(),
                                    table.getKey().endsWith("wide") ? "CAST(a AS BIGINT)" : "a",
                                    first,
                                    table.getKey().endsWith("no_rows") ? 0 : first + 20));
        }
    }

    private static Object pick(Random random, Object... values) {
        return values[random.nextInt(values.length)];
    }

    @AfterContainer
    static void close() {
        engine.close();
    }

    @Property(tries = 150, seed = "1", edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void joins(@ForAll("queries") String sql, @ForAll("settings") String settings) {
        RelNode plan = engine.assertRight(sql, settings);
        for (PhysicalJoin join : InProcess.nodes(plan, PhysicalJoin.class)) {
            Statistics.label("method").collect(join.method() + " " + join.getJoinType());
            Statistics.label("distribution").collect(join.distribution().name());
        }
        Statistics.label("method").coverage(seen -> {
            for (String type : List.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI")) {
                seen.check("MERGE " + type).count(count -> count > 0);
                seen.check("HASH " + type).count(count -> count > 0);
            }
        });
        Statistics.label("distribution").coverage(seen -> {
            for (String distribution : List.of("SINGLE", "COLOCATED", "REPARTITIONED", "BROADCAST")) {
                seen.check(distribution).count(count -> count > 5);
            }
        });
    }

    @Provide
    Arbitrary<String> settings() {
        return Combinators.combine(
                        Arbitraries.of("auto", "force", "never"), Arbitraries.of(1, 1, 2, 4), Arbitraries.of(0, 1024))
                .as("merge_join=%s workers=%d join_memory_mb=%d"::formatted);
    }

    @Provide
    Arbitrary<String> queries() {
        Arbitrary<String> two = join(input(), input());
        Arbitrary<String> joined = Arbitraries.oneOf(two, two, join(two, input()));
        return Combinators.combine(
                        Arbitraries.of(
                                "SELECT * FROM %s t",
                                "SELECT a, b FROM %s t ORDER BY a, b",
                                "SELECT a FROM %s t ORDER BY a DESC LIMIT 7 OFFSET 2",
                                "SELECT a FROM %s t ORDER BY a NULLS FIRST LIMIT 9",
                                "SELECT count(*), sum(id), avg(a), min(s), max_by(id * 2, id) FROM %s t",
                                "SELECT a, count(*), max(s) FROM %s t GROUP BY a",
                                "SELECT a, b, count(DISTINCT id) FROM %s t GROUP BY a, b ORDER BY a, b",
                                "SELECT b, sum(id) FILTER (WHERE a > 1), var_pop(a) FROM %s t GROUP BY b",
                                "SELECT a, b, count(*) FROM %s t GROUP BY ROLLUP (a, b)"),
                        joined)
                .as(String::formatted);
    }

    private static Arbitrary<String> input() {
        List<String> tables = new ArrayList<>(LAYOUTS.keySet());
        tables.addAll(List.of("plain", "by_a_4", "by_a_4_too", "in_parts"));
        return Combinators.combine(
                        Arbitraries.frequency(
                                Tuple.of(6, "%s"),
                                Tuple.of(1, "(SELECT * FROM %s WHERE b = 1)"),
                                Tuple.of(1, "(SELECT * FROM %s WHERE a = b)"),
                                Tuple.of(1, "(SELECT id, b AS a, a AS b, s, f FROM %s)"),
                                Tuple.of(
                                        1,
                                        "(SELECT min(id) AS id, a, max(b) AS b, min(s) AS s, max(f) AS f FROM %s GROUP BY a)")),
                        Arbitraries.of(tables))
                .as(String::formatted);
    }

    /** Its result has the columns of a table, with the keys of either side. */
    private static Arbitrary<String> join(Arbitrary<String> left, Arbitrary<String> right) {
        Arbitrary<String> condition = Combinators.combine(
                        Arbitraries.oneOf(
                                Arbitraries.just("l.a = r.a"),
                                Arbitraries.of(
                                        "l.a = r.a AND l.b = r.b",
                                        "l.a = r.b AND l.b = r.a",
                                        "l.a IS NOT DISTINCT FROM r.a",
                                        "l.a = r.a AND l.b IS NOT DISTINCT FROM r.b",
                                        "l.a + 1 = r.a",
                                        "l.s = r.s",
                                        "l.f = r.f",
                                        "l.a < r.a - 4")),
                        Arbitraries.of("", "", " AND l.b <= r.b"))
                .as(String::concat);
        List<String> shapes = new ArrayList<>();
        for (String type : List.of("INNER", "LEFT", "RIGHT", "FULL")) {
            for (String side : List.of("l", "r")) {
                shapes.add("(SELECT coalesce(l.id, 0) * 400 + coalesce(r.id, 0) AS id, X.a, X.b, X.s, X.f FROM %s l "
                                .replace("X", side)
                        + type + " JOIN %s r ON %s)");
            }
        }
        shapes.add("(SELECT * FROM %s l WHERE EXISTS (SELECT 1 FROM %s r WHERE %s))");
        shapes.add("(SELECT * FROM %s l WHERE NOT EXISTS (SELECT 1 FROM %s r WHERE %s))");
        shapes.add("(SELECT * FROM %s l WHERE l.b NOT IN (SELECT r.b FROM %s r WHERE %s))");
        shapes.add("(SELECT * FROM %s l WHERE (l.b IN (SELECT r.b FROM %s r WHERE %s)) IS NOT TRUE OR l.a = 1)");
        shapes.add(
                "(SELECT id, a, CASE l.b IN (SELECT r.b FROM %2$s r WHERE %3$s) WHEN true THEN 1 WHEN false THEN 0 END AS b, s, f FROM %1$s l)");
        return Combinators.combine(Arbitraries.of(shapes), left, right, condition)
                .as(String::formatted);
    }
}
