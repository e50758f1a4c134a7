package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinEstimatesTest {
    private static final Formulas SHOP =
            new Formulas(Shop.catalog().file("schema.sql", """
                    CREATE TABLE film (id INT PRIMARY KEY, made INT);
                    CREATE TABLE casting (film INT, actor INT);
                    CREATE TABLE award (film INT);
                    CREATE TABLE part (id INT PRIMARY KEY);
                    CREATE TABLE offer (part INT, maker INT, PRIMARY KEY (part, maker));
                    CREATE TABLE line (ticket INT, part INT, maker INT, PRIMARY KEY (ticket, part));
                    CREATE TABLE refund (ticket INT, part INT, PRIMARY KEY (ticket, part));""").file("statistics.json", """
                    {"film": {"rows": 1000}, "casting": {"rows": 30000}, "award": {"rows": 200}, "part": {"rows": 20000},
                     "offer": {"rows": 80000}, "line": {"rows": 600000}, "refund": {"rows": 60000}}"""));

    @AfterAll
    static void close() {
        SHOP.close();
    }

    @Test
    void theSameTablesGetTheSameEstimateInEveryOrder() {
        String where = " WHERE s.customer = c.id AND s.day_id = d.id AND s.item = k.item AND s.supplier = k.supplier"
                + " AND d.yr = 2010 AND c.nation < k.units AND s.price < 300";
        double expected = SHOP.rows("SELECT 1 FROM sale s, customer c, calendar d, stock k" + where);

        for (List<String> order : Collections2.permutations(List.of("sale s", "customer c", "calendar d", "stock k"))) {
            assertThat(SHOP.rows("SELECT 1 FROM " + String.join(", ", order) + where))
                    .isCloseTo(expected, withinPercentage(1e-6));
        }
    }

    @Test
    void anOuterJoinGetsTheSameEstimateBeforeOrAfterAnInnerOne() {
        String outer = " LEFT JOIN sale s ON s.customer = c.id AND s.price < 20";
        String inner = " JOIN stock k ON k.supplier = c.nation";

        assertThat(SHOP.rows("SELECT s.id FROM customer c" + outer + inner))
                .isCloseTo(SHOP.rows("SELECT s.id FROM customer c" + inner + outer), withinPercentage(1e-6));
    }

    @Test
    void askingAboutOneSetLeavesNoTraceOnAnother() {
        JoinGraph graph = JoinGraph.of(
                SHOP.normalized(
                        "SELECT 1 FROM sale a, sale b, customer c, stock k WHERE a.customer = b.customer"
                                + " AND b.customer = c.id AND a.item = k.item AND a.supplier = k.supplier AND a.item = b.item"));
        List<ImmutableBitSet> sets = Lists.newArrayList(graph.all().powerSet());
        sets.remove(ImmutableBitSet.of());
        JoinEstimates shared = SHOP.estimator().joins(graph);

        for (ImmutableBitSet set : sets.reversed()) {
            assertThat(shared.rows(set)).isEqualTo(SHOP.estimator().joins(graph).rows(set));
        }
    }

    @Test
    void aCompositeKeyIsNotTakenAsIndependentColumns() {
        assertThat(SHOP.rows("SELECT 1 FROM line l JOIN offer o ON l.part = o.part AND l.maker = o.maker"))
                .isCloseTo(600_000, within(1.0));
        assertThat(SHOP.rows("SELECT 1 FROM line l JOIN refund r ON l.ticket = r.ticket AND l.part = r.part"))
                .isCloseTo(60_000, within(1.0));
        assertThat(
                        SHOP.rows(
                                "SELECT r.part FROM line l LEFT JOIN refund r ON l.ticket = r.ticket AND l.part = r.part WHERE r.ticket IS NULL"))
                .isCloseTo(540_000, withinPercentage(3));
        assertThat(SHOP.rows(
                        "SELECT 1 FROM line l, offer o, refund r, part p WHERE l.part = o.part AND l.maker = o.maker"
                                + " AND l.ticket = r.ticket AND l.part = r.part AND p.id = l.part"))
                .isCloseTo(60_000, withinPercentage(1));
    }

    @Test
    void withOnlyRowCountsAJoinFollowsTheKeyOrTheSmallestTable() {
        assertThat(SHOP.rows("SELECT 1 FROM film f JOIN casting c ON f.id = c.film"))
                .isCloseTo(30_000, within(1.0));
        assertThat(SHOP.rows("SELECT 1 FROM film f JOIN award a ON f.id = a.film"))
                .isCloseTo(200, within(1.0));
        assertThat(SHOP.rows("SELECT 1 FROM film f, casting c, award a WHERE f.id = c.film AND f.id = a.film"))
                .isCloseTo(6000, within(1.0));
        assertThat(SHOP.rows("SELECT 1 FROM casting c JOIN award a ON a.film = c.film"))
                .isCloseTo(30_000, within(1.0));
        assertThat(SHOP.rows("SELECT DISTINCT c.film, f.made FROM film f JOIN casting c ON f.id = c.film"))
                .isCloseTo(1000, within(1.0));
    }

    @Test
    void theFiltersThatAnOrImpliesAreNotCountedAgain() {
        String onCustomer =
                "(c.segment = 0 AND c.nation < 8) OR (c.segment = 1 AND c.nation BETWEEN 8 AND 15) OR (c.segment = 2 AND c.nation > 15)";
        SHOP.assertRowsWithin(1.25, """
        SELECT 1 FROM sale s JOIN (SELECT * FROM customer c WHERE %s) c ON s.customer = c.id
        WHERE (c.segment = 0 AND c.nation < 8 AND s.price < 300)
           OR (c.segment = 1 AND c.nation BETWEEN 8 AND 15 AND s.weight < 0.3)
           OR (c.segment = 2 AND c.nation > 15 AND s.item < 60)""".formatted(onCustomer));
    }

    @Test
    void aChainOfAThousandJoinsIsEstimatedFromTheTop() {
        RelNode film = SHOP.catalog().convert("SELECT id FROM film");
        RexBuilder builder = film.getCluster().getRexBuilder();
        RelNode chain = film;
        for (int i = 0; i < 1000; i++) {
            RexNode key = builder.makeInputRef(film, 0);
            RexNode equal = builder.makeCall(SqlStdOperatorTable.EQUALS, key, Columns.shift(key, 1));
            RelNode join = LogicalJoin.create(chain, film, List.of(), equal, Set.of(), JoinRelType.INNER);
            chain = Plans.project(join, List.of(key), List.of("id"));
        }

        assertThat(SHOP.estimator().rows(chain).rows()).isCloseTo(1000, within(1.0));
        assertThat(SHOP.estimator().column(chain, 0).distinct()).isCloseTo(1000, within(1.0));
    }

    @Test
    void aPinnedEstimateReachesTheOperatorsAbove() {
        RelNode project = SHOP.catalog().convert("SELECT s.id FROM sale s JOIN customer c ON s.customer = c.id");
        Estimator estimator = SHOP.estimator();
        RowEstimate pinned = new RowEstimate(17, RowEstimate.Source.SAMPLE);

        estimator.pin(project.getInput(0), pinned);

        assertThat(estimator.rows(project)).isEqualTo(pinned);
        assertThat(estimator.column(project, 0).distinct()).isCloseTo(17, within(1.0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 FROM sale s JOIN (%2$s) t ON s.customer = t.customer WHERE s.customer IN (%1$s)",
                "SELECT 1 FROM sale s JOIN (%1$s) c ON s.customer = c.id WHERE s.customer IN (SELECT customer FROM (%2$s) t)",
                "SELECT 1 FROM sale s WHERE s.customer IN (%1$s) AND s.customer IN (SELECT customer FROM (%2$s) t)"
            })
    void aFilterThatAlsoReducesTheOtherSideCountsOnce(String query) {
        String few = "SELECT id FROM customer WHERE nation = 3";
        String reduced = "SELECT customer, count(*) AS n FROM sale WHERE customer IN (" + few + ") GROUP BY customer";
        SHOP.assertRowsWithin(2, query.formatted(few, reduced));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 FROM sale s JOIN customer c ON s.customer = c.id JOIN (%s) t ON s.id = t.id WHERE c.nation = 3",
                "SELECT 1 FROM sale s JOIN customer c ON s.customer = c.id WHERE c.nation = 3 AND s.id IN (SELECT id FROM (%s) t)"
            })
    void soDoesOneThatReachesTheKeyThroughAJoin(String query) {
        String few = "SELECT s.id FROM customer c JOIN sale s ON s.customer = c.id WHERE c.nation = 3";
        SHOP.assertRowsWithin(
                2, query.formatted("SELECT id, count(*) AS n FROM sale WHERE id IN (" + few + ") GROUP BY id"));
    }
}
