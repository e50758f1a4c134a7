package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckon.optimizer.estimate.Selectivity;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import org.apache.calcite.rel.RelNode;

/** Random conditions over random tables, over tables with odd contents, and over tables with few statistics or none. */
class SelectivityPropertiesTest {
    private static final String COLUMNS = "(a INT, b BIGINT, d DOUBLE, s VARCHAR, f BOOLEAN)";
    private static final List<String> TABLES =
            List.of("r0", "r1", "r2", "r3", "blank", "vacant", "extreme", "bare", "declared");
    private static final Formulas FORMULAS = new Formulas(catalog());

    @AfterContainer
    static void close() {
        FORMULAS.close();
    }

    @Property(tries = 400, seed = "4")
    void aConditionItsNegationAndItsNullsSumToOne(@ForAll long seed) {
        Random random = new Random(seed);
        String table = pick(random, TABLES);
        String condition = condition(random, 3);

        Selectivity plain = FORMULAS.selectivity(table, condition);
        Selectivity negated = FORMULAS.selectivity(table, "NOT (" + condition + ")");
        Selectivity unknown = FORMULAS.selectivity(table, "(" + condition + ") IS NULL");

        assertThat(plain.trueFraction() + negated.trueFraction() + unknown.trueFraction())
                .as("%s on %s: %s, negated %s, unknown %s", condition, table, plain, negated, unknown)
                .isCloseTo(1, within(1e-6));
        assertThat(plain.nullFraction())
                .as("%s on %s", condition, table)
                .isCloseTo(unknown.trueFraction(), within(1e-6));
    }

    @Property(tries = 150, seed = "5")
    void everyOperatorHasFiniteFiguresWithinTheirLimits(@ForAll long seed) {
        Random random = new Random(seed);
        String sql = query(random, 3);
        for (RelNode rel : List.of(FORMULAS.catalog().convert(sql), FORMULAS.normalized(sql))) {
            Formulas.assertSane(rel, FORMULAS.estimator());
        }
    }

    private static String query(Random random, int depth) {
        if (depth == 0) {
            return "SELECT * FROM " + pick(random, TABLES);
        }
        String input = "(" + query(random, depth - 1) + ") x";
        String other = query(random, random.nextInt(depth));
        return switch (random.nextInt(9)) {
            case 0, 1 -> "SELECT * FROM " + input + " WHERE " + condition(random, 2);
            case 2 ->
                "SELECT %s AS a, b, %s AS d, s, %s AS f FROM %s"
                        .formatted(number(random, 2), number(random, 2), condition(random, 1), input);
            case 3 ->
                "SELECT x.a, y.b, y.d, x.s, y.f FROM %s %s JOIN (%s) y ON x.a = y.a AND x.%s"
                        .formatted(
                                input,
                                pick(random, List.of("INNER", "LEFT", "RIGHT", "FULL")),
                                other,
                                pick(random, List.of("b = y.b", "d < y.d", "s <> y.s", "f")));
            case 4 ->
                "SELECT * FROM %s WHERE %s a %s IN (SELECT b FROM (%s) y)"
                        .formatted(input, pick(random, List.of("", "f OR")), pick(random, List.of("", "NOT")), other);
            case 5 ->
                "SELECT a, count(DISTINCT s) AS b, %s(d) AS d, max(s) AS s, f FROM %s GROUP BY %s(a, f)"
                        .formatted(
                                pick(random, List.of("sum", "avg", "min")), input, pick(random, List.of("", "ROLLUP")));
            case 6 ->
                "SELECT * FROM %s %s (%s)"
                        .formatted(
                                input,
                                pick(random, List.of("UNION", "UNION ALL", "INTERSECT", "EXCEPT", "EXCEPT ALL")),
                                other);
            case 7 ->
                "SELECT a, rank() OVER (PARTITION BY s ORDER BY d) AS b, sum(d) OVER (PARTITION BY a) AS d, s, f FROM "
                        + input;
            default ->
                "SELECT * FROM %s ORDER BY d DESC LIMIT %d OFFSET %d"
                        .formatted(input, random.nextInt(20), random.nextInt(5));
        };
    }

    private static String condition(Random random, int depth) {
        String comparison = pick(random, List.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM"));
        return "("
                + switch (random.nextInt(depth == 0 ? 7 : 13)) {
                    case 0, 1 -> number(random, depth) + " " + comparison + " " + constant(random);
                    case 2 -> number(random, depth) + " " + comparison + " " + number(random, depth);
                    case 3 ->
                        "%s IN (%s, %s, %s)"
                                .formatted(number(random, 0), constant(random), constant(random), constant(random));
                    case 4 -> number(random, depth) + " IS NULL";
                    case 5 ->
                        "s "
                                + pick(
                                        random,
                                        List.of("LIKE '1%'", "LIKE '%2%'", "< '5'", "= '17'", "NOT IN ('1', '20')"));
                    case 6 -> "f";
                    case 7, 8 -> condition(random, depth - 1) + " AND " + condition(random, depth - 1);
                    case 9, 10 -> condition(random, depth - 1) + " OR " + condition(random, depth - 1);
                    case 11 -> condition(random, depth - 1) + pick(random, List.of(" IS TRUE", " IS NOT FALSE"));
                    default ->
                        "CASE WHEN %s THEN %s ELSE %s END"
                                .formatted(condition(random, 0), condition(random, depth - 1), condition(random, 0));
                }
                + ")";
    }

    private static String number(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 1 : 8)) {
            case 1 ->
                "(%s %s %s)"
                        .formatted(
                                number(random, depth - 1),
                                pick(random, List.of("+", "-", "*", "/")),
                                number(random, 0));
            case 2 -> "abs(" + number(random, depth - 1) + ")";
            case 3 -> "COALESCE(%s, %d)".formatted(number(random, depth - 1), random.nextInt(50));
            case 4 -> "CASE WHEN %s THEN %s END".formatted(condition(random, 0), number(random, depth - 1));
            default -> pick(random, List.of("a", "b", "d"));
        };
    }

    private static String constant(Random random) {
        return random.nextInt(12) == 0 ? "NULL" : Integer.toString(random.nextInt(120) - 10);
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static TestCatalog catalog() {
        String columns = COLUMNS.substring(1, COLUMNS.length() - 1);
        TestCatalog catalog = new TestCatalog()
                .table("blank", columns, "(NULL, NULL, NULL, NULL, NULL), (NULL, 7, NULL, NULL, NULL)")
                .table("vacant", columns, List.of())
                .table("extreme", columns, """
                        (-2147483648, -9223372036854775808, -1.7e308, '', TRUE), (0, 0, 'NaN', 'a', TRUE),
                        (2147483647, 9223372036854775807, 1.7e308, 'z', TRUE), (1, 1, 'Infinity', 'b', NULL)""")
                .file("schema.sql", "CREATE TABLE bare " + COLUMNS + "; CREATE TABLE declared " + COLUMNS + ";")
                .file("statistics.json", """
                        {"bare": {"rows": 1e18}, "declared": {"rows": 5000, "columns": {
                           "a": {"distinct": 3}, "b": {"min": 5, "max": 5}, "d": {"nulls": 100, "min": -1e308, "max": 1e308}}}}""");
        Random random = new Random(1);
        for (int table = 0; table < 4; table++) {
            Supplier<String> value =
                    () -> "CASE WHEN hash(i + %d) %% 10 >= %d THEN %d * pow(hash(i + %d) %% 9973 / 9973, %d) END"
                            .formatted(
                                    random.nextInt(),
                                    random.nextInt(4),
                                    5 + random.nextInt(9000),
                                    random.nextInt(),
                                    1 + random.nextInt(5));
            catalog.tableAs(
                    "r" + table,
                    "SELECT (%s)::INT a, (%s)::BIGINT b, %s d, (%s)::INT::VARCHAR s, %s > 9 f FROM range(%d) t(i)"
                            .formatted(value.get(), value.get(), value.get(), value.get(), value.get(), (int)
                                    Math.pow(9, table + 1)));
        }
        return catalog;
    }
}
