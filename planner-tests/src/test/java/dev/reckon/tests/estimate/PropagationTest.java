package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckon.optimizer.estimate.ColumnEstimate;
import dev.reckon.stats.value.Value;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropagationTest {
    private static final Formulas SHOP = new Formulas(Shop.catalog());

    @AfterAll
    static void close() {
        SHOP.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 FROM sale s JOIN customer c ON s.customer = c.id",
                "SELECT 1 FROM sale s JOIN customer c ON s.customer = c.id WHERE c.segment = 1 AND s.price < 50",
                "SELECT 1 FROM sale s JOIN customer c ON s.customer = c.id WHERE c.id >= 1400",
                "SELECT 1 FROM sale s JOIN customer c ON s.customer + 1000 = c.id",
                "SELECT 1 FROM sale s JOIN customer c ON s.customer = c.id AND s.quantity < c.nation",
                "SELECT 1 FROM sale a JOIN sale b ON a.skewed = b.skewed WHERE a.price < 100 AND b.price < 100",
                "SELECT 1 FROM sale s JOIN calendar d ON s.day_id = d.id WHERE d.yr = 2011",
                "SELECT 1 FROM sale s JOIN calendar d ON s.day_id = d.id WHERE d.weekday = 3",
                "SELECT 1 FROM sale s JOIN calendar d ON s.day_id = d.id WHERE d.yr BETWEEN 2005 AND 2010 AND d.weekday < 2",
                "SELECT 1 FROM customer c LEFT JOIN sale s ON s.customer = c.id",
                "SELECT 1 FROM customer c LEFT JOIN sale s ON s.customer = c.id WHERE s.id IS NULL",
                "SELECT 1 FROM sale s FULL JOIN customer c ON s.customer = c.id AND c.segment = 0",
                "SELECT 1 FROM customer c WHERE EXISTS (SELECT 1 FROM sale s WHERE s.customer = c.id AND s.price < 40)",
                "SELECT 1 FROM customer c WHERE NOT EXISTS (SELECT 1 FROM sale s WHERE s.customer = c.id)",
                "SELECT 1 FROM customer c WHERE id NOT IN (SELECT customer FROM sale WHERE price < 100)",
                "SELECT 1 FROM customer c WHERE EXISTS (SELECT 1 FROM sale s WHERE s.customer = c.id AND s.item = c.nation)",
                "SELECT 1 FROM customer c WHERE segment = 0 OR id IN (SELECT customer FROM sale WHERE price < 30)",
                "SELECT 1 FROM customer c JOIN (SELECT customer FROM sale WHERE customer IN (SELECT id FROM customer WHERE segment = 1) GROUP BY customer) s ON s.customer = c.id WHERE c.segment = 1",
                "WITH t AS (SELECT s.day_id FROM sale s JOIN calendar d ON s.day_id = d.id WHERE yr = 2011 GROUP BY s.day_id) SELECT 1 FROM t a JOIN t b ON a.day_id = b.day_id - 1",
                "SELECT n FROM (SELECT sum(quantity / 40) AS n FROM sale GROUP BY customer) t GROUP BY n",
                "SELECT mode, gift FROM sale GROUP BY mode, gift",
                "SELECT customer FROM sale WHERE price < 50 GROUP BY customer",
                "SELECT mode, item FROM sale GROUP BY ROLLUP (mode, item)",
                "SELECT DISTINCT extract(YEAR FROM shipped), substring(code FROM 1 FOR 1) FROM sale",
                "SELECT DISTINCT c.id, c.nation, c.segment FROM sale s JOIN customer c ON s.customer = c.id",
                "SELECT DISTINCT s.customer, c.nation FROM sale s JOIN customer c ON s.customer = c.id WHERE c.segment = 2",
                "SELECT customer FROM sale GROUP BY customer HAVING count(*) > 15",
                "SELECT customer FROM sale GROUP BY customer HAVING sum(quantity) > 350",
                "SELECT item FROM sale GROUP BY item HAVING avg(price) < 490",
                "SELECT 1 FROM sale WHERE price > (SELECT 1.5 * avg(price) FROM sale)",
                "SELECT 1 FROM (SELECT row_number() OVER (PARTITION BY item ORDER BY price) AS place FROM sale) t WHERE place <= 3",
                "SELECT id FROM sale ORDER BY id LIMIT 50 OFFSET 19980",
                "SELECT 1 FROM (SELECT price FROM sale ORDER BY price DESC LIMIT 2000) t WHERE price > 950",
                "SELECT customer FROM sale UNION SELECT id FROM customer",
                "SELECT id FROM customer INTERSECT SELECT customer FROM sale",
                "SELECT id FROM customer EXCEPT SELECT customer FROM sale",
                "SELECT day_id FROM sale UNION SELECT id FROM customer",
                "SELECT 1 FROM (VALUES (1), (1), (2), (NULL)) v(k) JOIN sale ON k = item",
                "WITH big AS (SELECT customer FROM sale WHERE price > 900) SELECT 1 FROM big a JOIN big b ON a.customer < b.customer"
            })
    void rowsAreCloseToTheData(String sql) {
        SHOP.assertRowsWithin(1.25, sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT quantity AS v FROM sale WHERE quantity < 11 OR quantity IS NULL",
                "SELECT quantity AS v FROM sale WHERE quantity < item",
                "SELECT quantity AS v FROM sale WHERE (quantity < 5 AND gift) OR (quantity = 9 AND price < 500)",
                "SELECT quantity + 5 AS v FROM sale",
                "SELECT t.r.\"EXPR$1\" AS v FROM (SELECT ROW(item, quantity) AS r FROM sale) t",
                "SELECT s.quantity AS v FROM sale s JOIN customer c ON s.quantity = c.nation",
                "SELECT s.quantity AS v FROM customer c LEFT JOIN sale s ON s.customer = c.id AND s.price < 100",
                "SELECT c.nation AS v FROM customer c RIGHT JOIN calendar d ON c.id = d.id",
                "SELECT quantity AS v FROM sale GROUP BY quantity",
                "SELECT quantity AS v FROM sale UNION ALL SELECT nation FROM customer",
                "SELECT CASE WHEN gift THEN 1 WHEN price < 500 THEN 2 END AS v FROM sale",
                "SELECT mod(customer, 8) AS v FROM sale",
                "SELECT least(quantity, 10) AS v FROM sale WHERE quantity IS NOT NULL"
            })
    void aColumnsRangeDistinctCountAndNullsAreCloseToTheData(String sql) {
        ColumnEstimate column = SHOP.estimator().column(SHOP.normalized(sql), 0);

        ToDoubleFunction<String> actual = figure -> SHOP.number("SELECT " + figure + " FROM (" + sql + ") q");
        assertThat(column.distinct()).isCloseTo(actual.applyAsDouble("count(DISTINCT v)"), within(1.0));
        assertThat(column.nullFraction())
                .isCloseTo(actual.applyAsDouble("avg(CASE WHEN v IS NULL THEN 1 ELSE 0 END)"), within(0.03));
        assertThat(column.range().low()).isEqualTo(Value.of((long) actual.applyAsDouble("min(v)")));
        assertThat(column.range().high()).isEqualTo(Value.of((long) actual.applyAsDouble("max(v)")));
    }

    @Test
    void groupingFlattensAFrequentValue() {
        SHOP.assertRowsWithin(
                2,
                "WITH t AS (SELECT skewed, gift FROM sale GROUP BY skewed, gift) SELECT 1 FROM t a JOIN t b ON a.skewed = b.skewed");
    }

    @Test
    void onlyAFactMakesAnEstimateZero() {
        assertThat(SHOP.rows("SELECT * FROM sale WHERE item > 5000")).isEqualTo(1);
        assertThat(SHOP.rows("SELECT * FROM sale LIMIT 0")).isZero();
    }

    @Test
    void aDescriptionShowsNoSampledValue() {
        RelNode top = SHOP.normalized("SELECT code FROM sale ORDER BY code LIMIT 100");
        RelNode all = SHOP.normalized("SELECT code FROM sale");

        assertThat(SHOP.estimator().column(top, 0).range())
                .isEqualTo(SHOP.estimator().column(all, 0).range());
    }
}
