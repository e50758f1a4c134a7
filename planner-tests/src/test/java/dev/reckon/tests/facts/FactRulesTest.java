package dev.reckon.tests.facts;

import static dev.reckon.optimizer.facts.rules.FactRules.INFER_FILTERS_FROM_JOINS;
import static dev.reckon.optimizer.facts.rules.FactRules.INFER_FILTERS_FROM_OR;
import static dev.reckon.optimizer.facts.rules.FactRules.REMOVE_DEPENDENT_GROUP_KEYS;
import static dev.reckon.optimizer.facts.rules.FactRules.REMOVE_DISTINCT;
import static dev.reckon.optimizer.facts.rules.FactRules.REMOVE_EMPTY_PLANS;
import static dev.reckon.optimizer.facts.rules.FactRules.REMOVE_JOINS;
import static dev.reckon.optimizer.facts.rules.FactRules.REMOVE_TRUE_CONDITIONS;
import static dev.reckon.optimizer.facts.rules.FactRules.USE_PLAIN_EQUALITY;
import static dev.reckon.tests.facts.AnalyzedCatalog.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.rewrite.Firing;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.TableScan;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Each rule on against off, on real rows. The keys that {@code liar} declares are broken by its rows. */
class FactRulesTest {
    private static final AnalyzedCatalog CATALOG = new AnalyzedCatalog(RandomPlan.tables()
            .tableAs(
                    "wide",
                    "SELECT range::INTEGER AS a, (range % 10)::INTEGER AS b, 'n' || range AS s FROM range(100)"));

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    @Test
    void emptiesContradictionsAndDisjointKeys() {
        assertThat(scans(changed("SELECT * FROM liar WHERE a > b AND b > 1 AND a < 3", REMOVE_EMPTY_PLANS)))
                .isEmpty();
        assertThat(scans(changed("SELECT COUNT(*) FROM parent p JOIN far f ON p.a = f.a", REMOVE_EMPTY_PLANS)))
                .isEmpty();
    }

    @Test
    void removesWhatDependsOnAnEmptyInput() {
        for (String sql : List.of(
                "SELECT * FROM liar l LEFT JOIN far f ON l.a = f.a",
                "SELECT * FROM hollow h FULL JOIN liar l ON l.a = h.a",
                "SELECT a NOT IN (SELECT a FROM hollow) FROM liar",
                "SELECT * FROM liar UNION SELECT * FROM hollow",
                "SELECT * FROM liar EXCEPT ALL SELECT * FROM hollow")) {
            assertThat(scans(changed(sql, REMOVE_EMPTY_PLANS))).as(sql).containsExactly("liar");
        }
    }

    @Test
    void dropsConditionsThatAreAlwaysTrue() {
        assertThat(filters(changed("SELECT * FROM parent WHERE a > 0 AND c = 2 AND b > 0", REMOVE_TRUE_CONDITIONS)))
                .containsExactly("AND(=($2, 2), >($1, 0))");
        unchanged("SELECT * FROM liar WHERE c IS NOT NULL", REMOVE_TRUE_CONDITIONS);
    }

    @Test
    void makesNotInAPlainAntiJoin() {
        RelNode plan = changed("SELECT * FROM parent WHERE a NOT IN (SELECT b FROM child)", USE_PLAIN_EQUALITY);

        assertThat(nodes(plan, Join.class).getFirst().getCondition().toString()).startsWith("=(");
        unchanged("SELECT * FROM parent WHERE a NOT IN (SELECT a FROM child)", USE_PLAIN_EQUALITY);
        unchanged("SELECT * FROM parent WHERE b NOT IN (SELECT b FROM child)", USE_PLAIN_EQUALITY);
    }

    @Test
    void mergesAggregatesThatSkipNullsWhenThereAreNone() {
        String sql = "SELECT ARG_MAX(c, a), ARG_MAX(%s, a) FROM parent";
        assertThat(aggregate(changed(sql.formatted("a"), Fetcher.FACTS_FROM_DATA))
                        .getAggCallList())
                .hasSize(1);
        unchanged(sql.formatted("b"), Fetcher.FACTS_FROM_DATA);
    }

    @Test
    void removesDistinctOverAKey() {
        assertThat(nodes(changed("SELECT DISTINCT a, c FROM parent", REMOVE_DISTINCT), Aggregate.class))
                .isEmpty();
        changed("SELECT a, COUNT(*), COUNT(b), SUM(b), AVG(c) FROM parent GROUP BY a", REMOVE_DISTINCT);
        changed("SELECT DISTINCT b FROM parent WHERE b > 0", REMOVE_DISTINCT);
        changed("SELECT c, COUNT(DISTINCT a) FROM parent GROUP BY c", REMOVE_DISTINCT);
        unchanged("SELECT DISTINCT b FROM parent", REMOVE_DISTINCT);
        unchanged("SELECT DISTINCT a FROM liar", REMOVE_DISTINCT);
    }

    @Test
    void groupsByAKeyAlone() {
        String sql = "SELECT p.a, p.b, p.c, SUM(c.b) FROM %s p JOIN child c ON c.a = p.a GROUP BY p.a, p.b, p.c";
        assertThat(aggregate(changed(sql.formatted("parent"), REMOVE_DEPENDENT_GROUP_KEYS))
                        .getGroupCount())
                .isEqualTo(1);
        unchanged(sql.formatted("liar"), REMOVE_DEPENDENT_GROUP_KEYS);
    }

    @Test
    void removesJoinsToAKey() {
        for (String from : List.of(
                "child c JOIN parent p ON c.a = p.a",
                "parent p JOIN child c ON c.a = p.a",
                "child c WHERE c.a IN (SELECT a FROM parent)",
                "child c LEFT JOIN parent p ON c.b = p.b LEFT JOIN parent q ON q.a = p.c")) {
            assertThat(scans(changed("SELECT c.b FROM " + from, REMOVE_JOINS)))
                    .as(from)
                    .containsExactly("child");
        }
    }

    @Test
    void keepsJoinsThatMayRepeatOrDropRows() {
        for (String from : List.of(
                "liar c JOIN parent p ON c.b = p.a",
                "child c JOIN parent p ON c.b = p.a",
                "child c JOIN parent p ON c.a = p.a AND p.c = 2",
                "child c LEFT JOIN liar l ON c.a = l.a",
                "child c LEFT JOIN parent p ON c.a IS NOT DISTINCT FROM p.b")) {
            unchanged("SELECT c.b FROM " + from, REMOVE_JOINS);
        }
    }

    @Test
    void filtersEachTableByWhatAnOrImplies() {
        String sql = "SELECT * FROM wide w JOIN liar l ON w.b = l.a WHERE (w.s LIKE '%1' AND l.c = 1) OR (w.a = 2 AND ";
        assertThat(filters(changed(sql + "l.c = 3)", INFER_FILTERS_FROM_OR)))
                .anyMatch(filter -> filter.contains("LIKE"))
                .anyMatch(filter -> filter.contains("=($2, 3)"));
        assertThat(filters(changed(sql + "6 / l.c = 2)", INFER_FILTERS_FROM_OR)))
                .noneMatch(filter -> filter.contains("/("));
    }

    @Test
    void carriesAListAcrossEqualities() {
        String sql = "SELECT * FROM wide x JOIN (SELECT a, COUNT(*) n FROM wide GROUP BY a) y ON x.b = y.a"
                + " LEFT JOIN wide z ON z.a = y.a WHERE x.b IN (2, 7)";
        assertThat(filters(changed(sql, INFER_FILTERS_FROM_JOINS)))
                .hasSize(3)
                .allMatch(filter -> filter.contains("Sarg[2, 7]"));
    }

    @Test
    void infersNoFilterThatWouldNotPayOrWouldBeWrong() {
        unchanged("SELECT * FROM wide x JOIN wide y ON x.a = y.a WHERE x.a > 3", INFER_FILTERS_FROM_JOINS);
        unchanged("SELECT * FROM wide x LEFT JOIN wide y ON x.a = y.a AND y.a < 3", INFER_FILTERS_FROM_JOINS);
        unchanged(
                "SELECT * FROM parent p JOIN (SELECT a FROM wide ORDER BY a DESC LIMIT 97) w ON p.a = w.a",
                INFER_FILTERS_FROM_JOINS);
    }

    @Test
    void inferenceSettles() {
        String joins = "SELECT COUNT(*) FROM wide p JOIN wide q ON p.a = q.a JOIN wide r ON q.a = r.a"
                + " JOIN wide s ON p.a = s.a WHERE q.a BETWEEN 2 AND 40 AND r.a IN (1, 3, 5, 7) AND s.a <> 5";
        for (String sql : List.of(joins, "SELECT COUNT(*) FROM wide p JOIN wide q ON p.a < q.a AND q.a < p.a")) {
            for (boolean fromData : List.of(true, false)) {
                Plan plan = CATALOG.assertRight(sql, Session.defaults().with(Fetcher.FACTS_FROM_DATA, fromData));
                assertThat(plan.firings().stream().map(Firing::phase).filter("inference"::equals))
                        .hasSizeLessThanOrEqualTo(1);
            }
        }
        assertThat(filters(CATALOG.plan(joins, Session.defaults()).rel()))
                .hasSize(4)
                .allMatch(filter -> filter.contains("Sarg[3, 7]"));
    }

    @Test
    void copesWithLongListsAndChains() {
        String list =
                IntStream.range(0, 10_000).mapToObj(i -> String.valueOf(3 * i)).collect(Collectors.joining(", "));
        String chain = IntStream.range(0, 500)
                .mapToObj(i -> "(x.a = %d AND y.b = %d)".formatted(2 * i, i))
                .collect(Collectors.joining(" OR "));
        for (String condition : List.of("x.a IN (" + list + ")", "x.a NOT IN (" + list + ", NULL)", chain)) {
            CATALOG.assertRight(
                    "SELECT COUNT(*) FROM wide x JOIN wide y ON x.a = y.a WHERE " + condition, Session.defaults());
        }
    }

    /** The plan with the property on, which must differ from that with it off. Both must give the right rows. */
    @CanIgnoreReturnValue
    private static RelNode changed(String sql, SessionProperty<Boolean> property) {
        RelNode on = plan(sql, property, true);
        assertThat(RelOptUtil.toString(on)).as(sql).isNotEqualTo(RelOptUtil.toString(plan(sql, property, false)));
        return on;
    }

    private static void unchanged(String sql, SessionProperty<Boolean> property) {
        assertThat(RelOptUtil.toString(plan(sql, property, true)))
                .as(sql)
                .isEqualTo(
                        RelOptUtil.toString(CATALOG.plan(sql, Session.defaults().with(property, false))
                                .rel()));
    }

    private static RelNode plan(String sql, SessionProperty<Boolean> property, boolean on) {
        return CATALOG.assertRight(sql, Session.defaults().with(property, on)).rel();
    }

    private static List<String> scans(RelNode plan) {
        return nodes(plan, TableScan.class).stream()
                .map(scan -> scan.getTable().getQualifiedName().getLast())
                .toList();
    }

    private static List<String> filters(RelNode plan) {
        return nodes(plan, Filter.class).stream()
                .map(filter -> filter.getCondition().toString())
                .toList();
    }

    private static Aggregate aggregate(RelNode plan) {
        return nodes(plan, Aggregate.class).getFirst();
    }

    @Test
    void aRecursiveQueryTakesNoFactsFromATableOfItsName() {
        String sql = "SELECT COUNT(*) FROM wide, (WITH RECURSIVE wide (a) AS (SELECT 200"
                + " UNION ALL SELECT a + 1 FROM wide WHERE a BETWEEN 200 AND 202) SELECT * FROM wide) AS r";
        CATALOG.tables().assertRight(sql);
    }
}
