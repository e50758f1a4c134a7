package dev.reckon.tests.facts;

import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.Random;

/** Writes queries of every operator over tables with proven keys and narrow bounds. All have columns a, b and c. */
final class RandomPlan {
    private static final String COLUMNS = "a INTEGER, b INTEGER, c INTEGER";

    private final Random random;

    RandomPlan(long seed) {
        this.random = new Random(seed);
    }

    static TestCatalog tables() {
        return new TestCatalog()
                .file("schema.sql", """
                        CREATE TABLE parent (a INTEGER PRIMARY KEY, b INTEGER UNIQUE, c INTEGER);
                        CREATE TABLE child (a INTEGER REFERENCES parent (a), b INTEGER, c INTEGER, UNIQUE (b, c));
                        CREATE TABLE liar (a INTEGER PRIMARY KEY, b INTEGER REFERENCES parent (a), c INTEGER NOT NULL);
                        """)
                .table("parent", COLUMNS, "(1, 3, 2), (2, NULL, 2), (3, 1, 0), (4, NULL, 5)")
                .table("child/x", COLUMNS, "(1, 0, 1), (1, 0, 2), (NULL, 1, NULL), (2, 1, NULL)")
                .table("child/y", COLUMNS, "(3, 2, 2), (3, 4, 4), (4, 5, 4)")
                .table("liar", COLUMNS, "(1, 1, 1), (1, 7, NULL), (NULL, NULL, NULL), (2, 2, 3), (2, 2, 3)")
                .table("far", COLUMNS, "(5, NULL, 4)")
                .table("hollow", COLUMNS, "");
    }

    String query(int depth) {
        if (depth == 0) {
            return pick("parent", "parent", "parent", "child", "child", "child", "liar", "liar", "far", "hollow");
        }
        String input = query(depth - 1);
        String other = query(random.nextInt(depth));
        String x = column("l");
        String y = column("l");
        return switch (random.nextInt(16)) {
            case 0, 1, 2 -> select(x, y, value("l"), input + " l WHERE " + condition("l", "l"));
            case 3, 4, 5, 6, 7 -> join(input, other);
            case 8 -> select(x, y, aggregate(), input + " l GROUP BY " + x + ", " + y);
            case 9 -> select(x, aggregate(), aggregate(), input + " l GROUP BY " + pick(x, x, "ROLLUP (" + x + ")"));
            case 10 -> select(aggregate(), aggregate(), aggregate(), input + " l");
            case 11 -> select("DISTINCT " + x, y, column("l"), input + " l");
            case 12 ->
                "(SELECT * FROM %s l %s SELECT * FROM %s r)"
                        .formatted(input, pick("UNION", "UNION ALL", "EXCEPT", "EXCEPT ALL", "INTERSECT"), other);
            case 13 ->
                oneIn(2)
                        ? "(SELECT * FROM %s l ORDER BY a, b, c LIMIT %s)".formatted(input, pick("1", "2 OFFSET 1"))
                        : select(x, y, "RANK() OVER (ORDER BY " + y + ")", input + " l");
            default ->
                "(SELECT * FROM %s l WHERE %s %s (SELECT %s FROM %s r)%s)"
                        .formatted(input, x, pick("IN", "NOT IN"), column("r"), other, pick("", "", " OR l.a = 1"));
        };
    }

    private String join(String left, String right) {
        String on = (oneIn(2) ? "l.a" : column("l"))
                + pick(" = ", " = ", " = ", " = ", " IS NOT DISTINCT FROM ", " < ")
                + (oneIn(2) ? "r.a" : column("r"))
                + (oneIn(3) ? " AND " + condition("l", "r") : "");
        String type = pick("", "", "", "LEFT", "LEFT", "RIGHT", "FULL");
        String side = pick("l", "r");
        return select(
                column(side),
                column(side),
                column(pick("l", "r")),
                "%s l %s JOIN %s r ON %s".formatted(left, type, right, on));
    }

    private static String select(String a, String b, String c, String from) {
        return "(SELECT %s AS a, %s AS b, %s AS c FROM %s)".formatted(a, b, c, from);
    }

    private String condition(String one, String other) {
        return switch (random.nextInt(7)) {
            case 0 -> column(other) + pick(" IS NULL", " IS NOT NULL");
            case 1 -> column(one) + pick(" IN (1, 3)", " NOT IN (2, 4)", " BETWEEN 1 AND 2");
            case 2 -> column(one) + comparison() + column(other);
            case 3 -> "((%s AND %s) OR (%s AND %s))".formatted(simple(one), simple(other), simple(one), simple(other));
            default -> simple(other);
        };
    }

    private String simple(String table) {
        return value(table) + comparison() + random.nextInt(6);
    }

    private String value(String table) {
        String column = column(table);
        return pick(column, column, column, column, column + " + 1", "COALESCE(" + column + ", 0)");
    }

    private String aggregate() {
        return pick("COUNT(*)", pick("COUNT(", "COUNT(DISTINCT ", "MIN(", "MAX(", "SUM(") + column("l") + ")")
                + (oneIn(8) ? " FILTER (WHERE " + simple("l") + ")" : "");
    }

    private String comparison() {
        return pick(" = ", " = ", " <> ", " < ", " >= ");
    }

    private String column(String table) {
        return table + pick(".a", ".b", ".c");
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    private String pick(String... choices) {
        return List.of(choices).get(random.nextInt(choices.length));
    }
}
