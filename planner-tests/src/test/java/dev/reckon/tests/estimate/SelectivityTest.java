package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckon.optimizer.estimate.Selectivity;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectivityTest {
    private static final Formulas SHOP = new Formulas(Shop.catalog()
            .file("schema.sql", "CREATE TABLE bare (a INT, s VARCHAR); CREATE TABLE declared (a INT, b INT);")
            .file("statistics.json", """
                    {"bare": {"rows": 1000000},
                     "declared": {"rows": 1000, "columns": {
                        "a": {"distinct": 100, "nulls": 200, "min": 1, "max": 100}, "b": {"distinct": 10, "nulls": 0}}}}"""));

    @AfterAll
    static void close() {
        SHOP.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "skewed = 0",
                "skewed <> 0",
                "skewed > 100",
                "skewed <= 3",
                "price < 250.5",
                "weight >= 0.9",
                "100 > price",
                "quantity BETWEEN 10 AND 19",
                "quantity > 10 AND quantity < 20 AND quantity <> 15",
                "quantity < 5 OR quantity > 45",
                "quantity IN (1, 2, 30, 99)",
                "quantity NOT IN (1, 2, 30)",
                "quantity IN (1, 2, 3, NULL)",
                "quantity NOT IN (1, NULL)",
                "quantity = NULL",
                "quantity IS NULL",
                "quantity IS NOT NULL",
                "quantity IS DISTINCT FROM 7",
                "quantity IS NOT DISTINCT FROM 7",
                "gift",
                "NOT gift",
                "gift IS NOT TRUE",
                "gift AND quantity > 25",
                "gift OR quantity > 25",
                "NOT (gift OR quantity > 25)",
                "(gift AND quantity > 25) IS NULL",
                "COALESCE(gift, quantity > 25)",
                "COALESCE(quantity, 0) < 5",
                "CASE WHEN mode = 'air' THEN price ELSE 0 END > 500",
                "CASE WHEN mode = 'air' THEN gift ELSE price < 100 END",
                "mode = 'air'",
                "mode = 'canal'",
                "mode LIKE '%ai%'",
                "mode NOT LIKE 'r%'",
                "upper(mode) = 'RAIL'",
                "code < '4'",
                "code LIKE 'a%'",
                "substring(code FROM 1 FOR 1) IN ('1', 'c')",
                "CAST(quantity AS DOUBLE) > 12.5",
                "CAST(price AS INTEGER) < 300",
                "quantity * 2 + 1 > 81",
                "100 - quantity > 90",
                "price * quantity > 20000",
                "mod(customer, 4) = 1",
                "abs(quantity - 25) <= 5",
                "extract(YEAR FROM shipped) = 2021",
                "shipped + INTERVAL '100' DAY < DATE '2021-01-01'",
                "shipped >= TIMESTAMP '2023-01-01 12:00:00'",
                "quantity < item",
                "quantity >= supplier",
                "quantity = supplier",
                "quantity <> supplier",
                "price < item",
                "customer > day_id",
                "quantity = quantity",
                "quantity IS NOT DISTINCT FROM supplier",
                "item < 50 AND quantity < item"
            })
    void trueAndNullFractionsAreCloseToTheData(String condition) {
        Selectivity estimate = SHOP.selectivity("sale", condition);

        double whenTrue = SHOP.number("SELECT count(*) FROM sale WHERE " + condition) / 20_000;
        double whenNull = SHOP.number("SELECT count(*) FROM sale WHERE (" + condition + ") IS NULL") / 20_000;
        assertThat(estimate.trueFraction()).isCloseTo(whenTrue, within(0.004 + 0.12 * whenTrue));
        assertThat(estimate.nullFraction()).isCloseTo(whenNull, within(0.01));
    }

    @Test
    void aParameterIsOneOfTheValues() {
        assertThat(SHOP.rows("SELECT * FROM sale WHERE item = ?")).isCloseTo(100, within(1.0));
        assertThat(SHOP.rows("SELECT * FROM sale WHERE item IN (?, ?, ?)")).isCloseTo(300, within(5.0));
        assertThat(SHOP.rows("SELECT * FROM sale WHERE item BETWEEN ? AND ?")).isCloseTo(5000, within(100.0));
    }

    @Test
    void declaredBoundsAndCountsStandInForQuantiles() {
        assertThat(SHOP.rows("SELECT * FROM declared WHERE a <= 25")).isCloseTo(200, within(1.0));
        assertThat(SHOP.rows("SELECT * FROM declared WHERE a = 25")).isCloseTo(8, within(0.1));
        assertThat(SHOP.rows("SELECT * FROM declared WHERE b IN (1, 5, 6)")).isCloseTo(300, within(1.0));
        assertThat(SHOP.rows("SELECT * FROM declared WHERE a > 1000")).isEqualTo(1);
    }

    @Test
    void aBareRowCountStillRanksConditions() {
        assertThat(Stream.of("a = 1", "a IN (1, 5, 9)", "s LIKE '%ab%'", "a > 1", "a <> 1")
                        .map(condition -> SHOP.rows("SELECT * FROM bare WHERE " + condition)))
                .isSorted()
                .doesNotHaveDuplicates()
                .allSatisfy(rows -> assertThat(rows).isBetween(1000.0, 999_000.0));
    }
}
