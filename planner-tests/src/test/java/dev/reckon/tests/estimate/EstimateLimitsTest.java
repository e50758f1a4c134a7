package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes that have made other optimizers' estimates overflow, vanish or take forever. */
class EstimateLimitsTest {
    private static final Formulas TABLES = new Formulas(new TestCatalog()
            .tableAs(
                    "t",
                    "SELECT i::INT AS a, (i % 100)::INT AS b, CASE WHEN i % 2 = 0 THEN i::INT END AS c FROM range(10000) t(i)")
            .table("vacant", "a INT", List.of())
            .table("blank", "a INT", "(NULL), (NULL)")
            .table("same", "a INT", "(4), (4), (4)")
            .tableAs(
                    "wide",
                    "SELECT (i - 5000) * 3.5e304 AS d, ((i - 5000)::HUGEINT * 1844674407370955)::BIGINT AS n FROM range(10001) t(i)")
            .file("schema.sql", "CREATE TABLE huge (a BIGINT, b BIGINT); CREATE TABLE ends (d DOUBLE, n BIGINT);")
            .file("statistics.json", """
                    {"huge": {"rows": 1e18}, "ends": {"rows": 1000, "columns": {
                        "d": {"min": -1.7e308, "max": 1.7e308, "nulls": 0},
                        "n": {"min": -9223372036854775808, "max": 9223372036854775807, "nulls": 0}}}}"""));

    @AfterAll
    static void close() {
        TABLES.close();
    }

    @Test
    void aHugeInList() {
        String list = join(20_000, i -> Integer.toString(4 * i), ", ");

        assertThat(planned("SELECT * FROM t WHERE a IN (" + list + ")")).isCloseTo(2500, within(250.0));
        assertThat(planned("SELECT * FROM t WHERE a NOT IN (" + list + ")")).isCloseTo(7500, within(250.0));
        assertThat(planned("SELECT * FROM t WHERE a NOT IN (" + list + ", NULL)"))
                .isLessThanOrEqualTo(1);
    }

    @Test
    void aLongOrChain() {
        assertThat(planned("SELECT * FROM t WHERE " + join(500, i -> "a = " + 3 * i, " OR ")))
                .isCloseTo(500, within(50.0));
        assertThat(planned("SELECT * FROM t WHERE " + join(500, i -> "abc".charAt(i % 3) + " = " + (100 + i), " OR ")))
                .isBetween(150.0, 400.0);
        assertThat(planned("SELECT * FROM t WHERE "
                        + join(40, i -> "(b = %d AND a < %d)".formatted(i, 5000 + i), " OR ")))
                .isBetween(1000.0, 2500.0);
    }

    @Test
    void productsThatOverflow() {
        assertThat(planned("SELECT 1 FROM huge x, huge y")).isCloseTo(1e36, within(1e30));
        assertThat(planned("SELECT 1 FROM " + join(40, i -> "huge h" + i, ", ")))
                .isEqualTo(RowEstimate.MAX_ROWS);
        assertThat(planned("SELECT 1 FROM huge h" + join(40, i -> " JOIN huge h%d ON h.a = h%d.a".formatted(i, i), "")))
                .isCloseTo(1e18, within(1e12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"t", "vacant", "blank", "same"})
    void zeroOverZero(String table) {
        for (String filter : List.of("x.a IS NULL AND x.a = -7", "x.a = -7", "x.a IS NULL", "x.a BETWEEN 4 AND 4")) {
            assertThat(planned("SELECT * FROM %s x, %s y, t WHERE x.a = y.a AND y.a = t.c AND %s"
                            .formatted(table, table, filter)))
                    .isBetween(0.0, 20.0);
        }
    }

    @Test
    void rangesTooWideToSubtract() {
        assertThat(planned("SELECT * FROM ends WHERE d > 0")).isCloseTo(500, within(10.0));
        assertThat(planned("SELECT * FROM ends WHERE n < 4611686018427387904")).isCloseTo(750, within(10.0));
        assertThat(planned("SELECT * FROM wide x JOIN wide y ON x.d = y.d WHERE x.d > 0"))
                .isCloseTo(5000, within(500.0));
        assertThat(planned(
                        "SELECT * FROM wide x JOIN wide y ON x.n = y.n WHERE x.n BETWEEN -9223372036854775807 AND 0"))
                .isCloseTo(5000, within(500.0));
        assertThat(planned("SELECT n FROM wide GROUP BY n HAVING sum(d) > 0")).isBetween(1.0, 10_001.0);
    }

    /** The formulas' rows, having checked their every figure, and those of the optimizer's own plan. */
    private static double planned(String sql) {
        Plan plan = TABLES.catalog().plan(sql, Session.defaults());
        Formulas.assertSane(plan.rel(), plan.estimator());
        RelNode normalized = TABLES.normalized(sql);
        Estimator estimator = TABLES.estimator();
        Formulas.assertSane(normalized, estimator);
        return estimator.rows(normalized).rows();
    }

    private static String join(int count, IntFunction<String> term, String separator) {
        return IntStream.range(0, count).mapToObj(term).collect(Collectors.joining(separator));
    }
}
