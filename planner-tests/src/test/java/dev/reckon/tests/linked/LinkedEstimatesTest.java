package dev.reckon.tests.linked;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.linked.LinkedEstimates;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.TestCatalog;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A shop with no declared keys. A few customers place most orders and are nearly all gold; an order's currency follows
 * its customer's country, which no count or key gives away; and lines ship soon after their order.
 */
class LinkedEstimatesTest {
    private static TestCatalog shop;
    private static Reckon reckon;

    @BeforeAll
    static void open(@TempDir Path statistics) {
        String orders = """
                SELECT range AS id, floor(20000 * pow(hash(range) % 1000003 / 1000003, 4))::INT AS customer_id,
                    (hash(range, 1) % 1000)::INT AS placed, (hash(range, 2) % 100)::INT AS total FROM range(80000)""";
        shop = new TestCatalog()
                .tableAs("customers", """
                        SELECT range::INT AS id, CASE WHEN range < 400 AND range % 4 <> 3 THEN 'gold' ELSE 'plain' END AS tier,
                            (hash(range::INT, 3) % 5)::INT AS country, (hash(range::INT, 3) % 5 * 10 + range % 10)::INT AS city,
                            'secret' || range AS note FROM range(20000)""")
                .tableAs("orders", "SELECT *, (hash(customer_id, 3) % 5)::INT AS currency FROM (" + orders + ")")
                .tableAs("lines", """
                        SELECT id AS order_id, customer_id, (placed + hash(id, range) %% 30)::INT AS shipped
                        FROM (%s), range(3) WHERE hash(id, range, 4) %% 3 > 0""".formatted(orders))
                .tableAs("reviews", """
                        SELECT floor(20000 * pow(hash(range, 5) % 1000003 / 1000003, 3))::INT AS customer_id,
                            (range % 5)::INT AS stars FROM range(10000)""");
        reckon = Reckon.open(shop.folder().toString(), new Settings().statisticsFolder(statistics));
        reckon.analyze(List.of(), false);
    }

    @AfterAll
    static void close() {
        reckon.close();
        shop.close();
    }

    /** Each within its factor, where the formulas alone are at least twice as far off. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1.3 | customers c WHERE country = 2 AND city BETWEEN 20 AND 29
            1.1 | customers c JOIN orders o ON c.id = o.customer_id WHERE tier = 'gold'
            1.1 | customers c JOIN orders o ON c.id = o.customer_id WHERE upper(tier) LIKE '%OL%'
            1.5 | customers c JOIN orders o ON c.id = o.customer_id WHERE country = 1 AND currency = 1
            1.3 | customers c, orders o, reviews r WHERE c.id = o.customer_id AND c.id = r.customer_id AND tier = 'plain'
            1.3 | customers c, orders o, lines l WHERE c.id = o.customer_id AND o.id = l.order_id AND tier = 'gold'
            1.1 | customers c LEFT JOIN orders o ON c.id = o.customer_id WHERE tier = 'gold'
            1.2 | orders o WHERE customer_id IN (SELECT id FROM customers WHERE tier = 'gold')
            1.6 | orders o JOIN lines l ON o.id = l.order_id WHERE placed < 100 AND shipped < 100
            1.3 | customers c JOIN orders o ON c.id = o.customer_id AND c.country = o.currency
            1.3 | (SELECT DISTINCT country, city FROM customers) d
            """)
    void seesSkewAndCorrelation(double factor, String from) {
        assertThat(qError(from, Session.defaults())).isLessThan(factor);
        assertThat(qError(from, Session.defaults().with(LinkedEstimates.USE_SAMPLES, false)))
                .isGreaterThan(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "orders o JOIN lines l ON o.id = l.order_id",
                "orders o JOIN lines l ON o.id = l.order_id WHERE total < 10",
                "orders o JOIN lines l ON o.id = l.order_id AND o.customer_id = l.customer_id",
                "orders o JOIN lines l ON o.id = l.order_id AND l.shipped >= o.placed",
                "reviews a JOIN reviews b ON a.customer_id = b.customer_id WHERE a.stars < 3",
                "customers c WHERE EXISTS (SELECT 1 FROM reviews WHERE customer_id = c.id)",
                "customers c WHERE EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id AND total < 30)",
                "customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id)",
                "customers c, orders o, reviews r WHERE c.id = o.customer_id AND c.id = r.customer_id AND c.id IN (1, 2)",
                "orders o JOIN lines l ON o.id = l.order_id WHERE o.id BETWEEN 1000 AND 1200",
                "orders o JOIN lines l ON o.id = l.order_id WHERE o.id < 20000",
                "reviews r RIGHT JOIN customers c ON c.id = r.customer_id",
                "customers c JOIN orders o ON c.id = o.customer_id JOIN (VALUES 1, 2) v (n) ON o.total = n",
                "(SELECT DISTINCT customer_id FROM orders WHERE total < 50) d",
                "(SELECT DISTINCT order_id FROM lines WHERE order_id IN (SELECT id FROM orders WHERE total < 5)) d",
                "(SELECT DISTINCT customer_id, currency FROM orders) d",
                "(SELECT DISTINCT c.id FROM customers c JOIN reviews r ON c.id = r.customer_id) d",
            })
    void isCloseOnEveryKindOfJoin(String from) {
        assertThat(qError(from, Session.defaults())).isLessThan(1.3);
    }

    @Test
    void leavesTheDistinctValuesOfAWholeColumnToItsSketch() {
        String sql = "SELECT DISTINCT order_id FROM lines";

        assertThat(rows(plan(sql, Session.defaults())))
                .isEqualTo(rows(plan(sql, Session.defaults().with(LinkedEstimates.USE_SAMPLES, false))));
    }

    @Test
    void countsTheFiltersThatADisjunctionImpliesOnce() {
        String from = "customers c JOIN orders o ON c.id = o.customer_id WHERE tier = 'plain'"
                + " AND (city = 13 AND placed < 15 OR city = 27 AND placed > 984)";

        assertThat(qError(from, Session.defaults())).isLessThan(2);
    }

    @Test
    void findsNoMoreGroupsThanAKeyAmongThemHasValues() {
        String from = """
                (SELECT note, o.id, count(DISTINCT stars) FROM customers c JOIN orders o ON c.id = o.customer_id
                JOIN reviews r ON r.customer_id = c.id WHERE o.id IN (SELECT id FROM orders ORDER BY placed, id LIMIT 50)
                GROUP BY 1, 2) d""";

        assertThat(rows(plan("SELECT 1 FROM " + from, Session.defaults())).rows())
                .isBetween(10.0, 75.0);
    }

    @Test
    void findsAJoinOfContradictingFiltersNearlyEmpty() {
        String sql = "SELECT 1 FROM orders o JOIN lines l ON o.id = l.order_id WHERE placed < 400 AND shipped > 500";
        double byFormula = rows(plan(sql, Session.defaults().with(LinkedEstimates.USE_SAMPLES, false)))
                .rows();

        assertThat(rows(plan(sql, Session.defaults())).rows()).isBetween(1.0, byFormula / 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"100 / (total - total) > 1", "CAST(note AS INTEGER) > 1", "total < ?", "RAND() < 0.5"})
    void plansWhateverAConditionDoesOnTheSample(String condition) {
        String sql =
                "SELECT 1 FROM customers c JOIN orders o ON c.id = o.customer_id WHERE tier = 'gold' AND " + condition;

        assertThat(rows(plan(sql, Session.defaults())).rows()).isBetween(1.0, 30_000.0);
    }

    @Test
    void explainNamesTheSampleAndShowsNoneOfItsValues() {
        Plan plan = plan("SELECT note FROM customers c JOIN orders o ON c.id = o.customer_id", Session.defaults());

        assertThat(rows(plan).source()).isEqualTo(RowEstimate.Source.SAMPLE);
        assertThat(plan.explain(ExplainFormat.JSON))
                .containsIgnoringCase("sample")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 40, 70})
    void staysSoundPastTheWorkBudget(int copies) {
        String joins = IntStream.range(0, copies)
                .mapToObj(n -> " JOIN customers c%d ON c%1$d.id = o.customer_id".formatted(n))
                .collect(joining());

        assertThat(rows(plan("SELECT 1 FROM orders o" + joins, Session.defaults()))
                        .rows())
                .isBetween(70_000.0, 90_000.0);
    }

    @Test
    void staysFiniteWhereAJoinOutgrowsEveryNumber() {
        String joins = IntStream.range(1, 30)
                .mapToObj(
                        n -> " JOIN orders o%d ON o%1$d.customer_id = o0.customer_id AND o%1$d.total > 5".formatted(n))
                .collect(joining());
        String sql = "SELECT o0.currency, count(*) FROM lines l JOIN orders o0 ON o0.id = l.order_id" + joins
                + " GROUP BY 1";

        assertThat(rows(plan(sql, Session.defaults())).rows()).isBetween(4.0, 6.0);
    }

    private static double qError(String from, Session session) {
        double actual = Double.parseDouble(
                shop.asWritten("SELECT count(*) FROM " + from).lines().getFirst());
        double ratio = rows(plan("SELECT 1 FROM " + from, session)).rows() / actual;
        return Math.max(ratio, 1 / ratio);
    }

    private static Plan plan(String sql, Session session) {
        return reckon.plan(reckon.convert(SqlText.of(sql)), session);
    }

    private static RowEstimate rows(Plan plan) {
        return plan.estimator().rows(plan.rel());
    }
}
