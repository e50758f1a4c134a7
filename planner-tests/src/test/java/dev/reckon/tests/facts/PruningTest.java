package dev.reckon.tests.facts;

import static dev.reckon.tests.facts.AnalyzedCatalog.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Target;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;

/** The files hold NaN, -0.0, infinities, long strings and columns of NULL alone, and the conditions have casts. */
class PruningTest {
    private static final int FILES = 14;
    private static final int ROWS = 4;
    private static final AnalyzedCatalog CATALOG = new AnalyzedCatalog(tables());

    private static TestCatalog tables() {
        TestCatalog tables = new TestCatalog();
        RandomExpression random = new RandomExpression(2);
        for (int file = 0; file < FILES; file++) {
            tables.table("t/" + file, RandomExpression.COLUMNS, random.rows(file * ROWS, ROWS, 1 + file % 3));
        }
        return sales(tables).table("picked", "day INTEGER, note VARCHAR", "(2, 'a'), (3, 'b')");
    }

    private static TestCatalog sales(TestCatalog tables) {
        for (int day = 1; day <= 4; day++) {
            tables.tableAs(
                    "sales/day=%d/region=%s/a".formatted(day, day % 2 == 0 ? "north" : "south"),
                    "SELECT %d + range::INTEGER AS amount FROM range(%d)".formatted(day * 100, day * 10));
        }
        return tables;
    }

    @AfterContainer
    static void close() {
        CATALOG.close();
    }

    @Provide
    Arbitrary<String> conditions() {
        return Arbitraries.randomValue(random -> new RandomExpression(random.nextLong()).condition(random.nextInt(4)));
    }

    @Provide
    Arbitrary<String> expressions() {
        return Arbitraries.randomValue(random -> new RandomExpression(random.nextLong()).any(1 + random.nextInt(3)));
    }

    @Property(tries = 150, seed = "2", edgeCases = EdgeCasesMode.NONE)
    void neverChangesAResult(@ForAll("conditions") String condition) {
        String sql = "SELECT id FROM t WHERE " + condition;
        Answer expected = asWritten(sql);
        RelNode plan = CATALOG.plan(sql, Session.defaults()).rel();

        assertThat(CATALOG.tables().run(plan).differenceFrom(expected)).as(sql).isEmpty();
        Statistics.collect(!nodes(plan, PartitionScan.class).isEmpty());
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 50));
    }

    @Property(tries = 150, seed = "3", edgeCases = EdgeCasesMode.NONE)
    void noValueLeavesTheBoundsOfItsExpression(@ForAll("expressions") String expression, @ForAll long seed) {
        int first = Math.floorMod(seed, FILES) * ROWS;
        String sql = "SELECT %s FROM t WHERE id BETWEEN %d AND %d".formatted(expression, first, first + ROWS - 1);
        Answer rows = asWritten(sql);
        Plan plan = CATALOG.plan(sql, Session.defaults());

        FactChecks.assertHold(plan.facts().of(plan.rel()), plan.rel(), rows.rows());
    }

    /** A query that overflows or divides by zero has no result to keep. */
    private static Answer asWritten(String sql) {
        RelNode query = CATALOG.tables().convert(sql);
        try {
            return CATALOG.tables().run(query);
        } catch (ReckonException failure) {
            assertThat(failure.getMessage()).containsPattern("(?i)overflow|out of range|by zero|convert|cast");
            Assume.that(false);
            throw failure;
        }
    }

    @Example
    void prunesByPartitionValueAndEstimatesFromTheSurvivors() {
        Plan plan = CATALOG.assertRight("SELECT amount FROM sales WHERE day IN (1, 3)", Session.defaults());

        assertThat(plan.explain(ExplainFormat.TEXT)).contains("partitions 2/4");
        assertThat(plan.estimator().rows(plan.rel()).rows()).isEqualTo(40);
    }

    @Example
    void prunesByBoundsAndByFunctionsOfAPartitionValue() {
        assertThat(survivors("SELECT * FROM sales WHERE amount > 305")).containsExactly(2);
        assertThat(survivors("SELECT * FROM sales WHERE UPPER(region) LIKE '%OR%'"))
                .containsExactly(2);
        assertThat(survivors("SELECT * FROM sales WHERE day = 1 OR amount >= 400"))
                .containsExactly(2);
    }

    @Example
    void dropsAFilterThatEverySurvivorMeets() {
        Plan plan = CATALOG.assertRight("SELECT amount FROM sales WHERE day = 2", Session.defaults());
        assertThat(nodes(plan.rel(), Filter.class)).isEmpty();
    }

    @Example
    void readsNothingWhenNoPartitionSurvives() {
        Plan plan =
                CATALOG.assertRight("SELECT COUNT(*) FROM sales WHERE day = 1 AND amount > 300", Session.defaults());
        assertThat(nodes(plan.rel(), TableScan.class)).isEmpty();
    }

    @Example
    void prunesByTheOtherSideOfAJoin() {
        String join = "SELECT amount, note FROM sales s JOIN picked p ON s.day = p.day";
        assertThat(survivors(join)).containsExactly(2);
        assertThat(survivors(join + " WHERE p.day > 2")).containsExactly(1);
        assertThat(survivors(join.replace("JOIN", "LEFT JOIN"))).isEmpty();
    }

    @Example
    void prunesEachScanOfATableByItself() {
        assertThat(survivors("SELECT amount FROM sales WHERE day = 1 UNION ALL SELECT amount FROM sales WHERE day = 2"))
                .containsExactly(1, 1);
    }

    @Example
    void usesNothingFromTheDataWhenToldSo() {
        Plan plan = CATALOG.assertRight(
                "SELECT * FROM sales WHERE day = 9 AND amount > 0",
                Session.defaults().with(Fetcher.FACTS_FROM_DATA, false));

        assertThat(nodes(plan.rel(), PartitionScan.class)).isEmpty();
        assertThat(nodes(plan.rel(), Filter.class).getFirst().getCondition().toString())
                .contains("9", ">(");
    }

    @Example
    void trustsNoOrderOfStringsThatTheEngineHasNotDeclared() {
        Plan plan = CATALOG.optimizer()
                .target(Target.named("case-blind"))
                .build()
                .optimize(CATALOG.tables().convert("SELECT * FROM sales WHERE region = 'NORTH'"), Session.defaults());

        assertThat(nodes(plan.rel(), TableScan.class)).singleElement().isNotInstanceOf(PartitionScan.class);
    }

    @Example
    void neverPrunesAChangedOrNewFileOnOldBounds() {
        try (AnalyzedCatalog catalog = new AnalyzedCatalog(sales(new TestCatalog()))) {
            catalog.tables()
                    .table("sales/day=1/region=south/a", "amount INTEGER", "(9000), (NULL)")
                    .table("sales/day=5/region=south/a", "amount INTEGER", "(9001)");

            Plan plan = catalog.assertRight("SELECT amount FROM sales WHERE amount > 8000", Session.defaults());
            assertThat(catalog.tables().run(plan.rel()).lines()).containsExactlyInAnyOrder("9000", "9001");
            assertThat(nodes(plan.rel(), PartitionScan.class).getFirst().partitions())
                    .hasSize(2);
            catalog.assertRight("SELECT amount FROM sales WHERE amount IS NOT NULL", Session.defaults());
        }
    }

    private static List<Integer> survivors(String sql) {
        return nodes(CATALOG.assertRight(sql, Session.defaults()).rel(), PartitionScan.class).stream()
                .map(scan -> scan.partitions().size())
                .toList();
    }
}
