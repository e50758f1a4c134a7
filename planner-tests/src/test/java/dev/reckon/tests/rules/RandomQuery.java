package dev.reckon.tests.rules;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.reckon.testing.TestCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes queries that nest subqueries, outer joins, aggregates, windows and set operations. None of them can fail. */
final class RandomQuery {
    private static final List<String> COLUMNS = List.of("a", "b", "c");

    private final Random random;
    private List<String> tables = List.of();
    private int aliases;

    /** A FROM clause and its columns. */
    private record From(String sql, List<String> columns) {}

    /** The columns of the query being written, and those of the queries around it. */
    private record Scope(List<String> own, List<String> around) {
        List<String> all() {
            return ImmutableList.copyOf(Iterables.concat(own, around));
        }
    }

    RandomQuery(long seed) {
        this.random = new Random(seed);
    }

    /** The tables that the queries read: with NULLs, with repeated rows, with neither, and with no rows. */
    static TestCatalog tables() {
        String columns = "a INTEGER, b INTEGER, c INTEGER";
        return new TestCatalog()
                .table(
                        "r",
                        columns,
                        "(1,1,1), (1,2,NULL), (2,NULL,3), (NULL,1,2), (3,3,0), (0,2,2), (1,1,1), (NULL,NULL,NULL)")
                .table("s", columns, "(1,2,3), (1,NULL,1), (2,2,2), (2,2,0), (NULL,3,1), (4,0,NULL)")
                .table("t", columns, "(0,1,2), (1,1,3), (2,0,1), (3,2,2)")
                .table("e", columns, "");
    }

    String next() {
        tables = List.of("r", "r", "r", "s", "s", "s", "t", "t", "e");
        if (!oneIn(4)) {
            return rows(2 + random.nextInt(2), List.of());
        }
        String common = rows(1, List.of());
        tables = List.of("w", "w", "w", "r", "s");
        return "WITH w AS (" + common + ") " + rows(2, List.of());
    }

    /** A query with the columns a, b and c. */
    private String rows(int depth, List<String> around) {
        if (depth > 0 && oneIn(10)) {
            return "(%s) %s (%s)"
                    .formatted(
                            rows(depth - 1, around),
                            pick("UNION ALL", "UNION ALL", "UNION", "EXCEPT", "INTERSECT"),
                            rows(depth - 1, around));
        }
        From from = from(depth, around);
        Scope scope = new Scope(from.columns, around);
        String body = " FROM " + from.sql + where(depth, scope);
        String x = pick(scope.own);
        String y = pick(scope.own);
        return switch (random.nextInt(13)) {
            case 0, 1 ->
                "SELECT %s AS a, %s AS b, %s AS c%s GROUP BY %s"
                        .formatted(x, aggregate(scope), aggregate(scope), body, oneIn(5) ? "ROLLUP (" + x + ")" : x);
            case 2 -> "SELECT %s AS a, COUNT(*) AS b, %s AS c%s".formatted(aggregate(scope), aggregate(scope), body);
            case 3 ->
                "SELECT %s AS a, %s AS b, RANK() OVER (PARTITION BY %s ORDER BY %s) AS c%s".formatted(x, y, x, y, body);
            case 4 ->
                "SELECT %s AS a, %s AS b, 1 AS c%s ORDER BY 1, 2 DESC LIMIT 3%s"
                        .formatted(x, y, body, pick("", " OFFSET 1"));
            case 5 ->
                "SELECT * FROM (SELECT %1$s AS a, %2$s AS b, ROW_NUMBER() OVER (PARTITION BY %1$s ORDER BY %2$s%3$s) AS c%4$s) AS n WHERE c = 1"
                        .formatted(x, y, pick("", " DESC", " NULLS FIRST", " DESC NULLS LAST"), body);
            default ->
                "SELECT %s%s AS a, %s AS b, %s AS c%s"
                        .formatted(oneIn(8) ? "DISTINCT " : "", x, value(0, scope), value(depth, scope), body);
        };
    }

    private From from(int depth, List<String> around) {
        From from = table(depth, around, "");
        for (int joins = 0; joins < depth && oneIn(2); joins++) {
            boolean lateral = oneIn(5);
            From right = lateral ? table(depth, from.columns, "LATERAL ") : table(depth, around, "");
            List<String> columns = ImmutableList.copyOf(Iterables.concat(from.columns, right.columns));
            String type = lateral ? pick("", "LEFT ") : pick("", "", "LEFT ", "LEFT ", "RIGHT ", "FULL ");
            String on = lateral ? "TRUE" : pick(from.columns) + " = " + pick(right.columns);
            if (!lateral && oneIn(3)) {
                on += " AND "
                        + condition(oneIn(3) ? depth - 1 : 0, new Scope(columns, type.isEmpty() ? around : List.of()));
            }
            from = new From("%s %sJOIN %s ON %s".formatted(from.sql, type, right.sql, on), columns);
        }
        return from;
    }

    private From table(int depth, List<String> around, String prefix) {
        String alias = "q" + aliases++;
        String source = !prefix.isEmpty() || (depth > 0 && oneIn(4))
                ? prefix + "(" + rows(depth - 1, around) + ")"
                : pick(tables);
        return new From(source + " AS " + alias, Lists.transform(COLUMNS, column -> alias + "." + column));
    }

    private String where(int depth, Scope scope) {
        List<String> conjuncts = new ArrayList<>();
        if (!scope.around.isEmpty() && !oneIn(4)) {
            conjuncts.add(
                    pick(scope.own) + pick(" = ", " = ", " = ", " < ", " IS NOT DISTINCT FROM ") + pick(scope.around));
        }
        if (!oneIn(3)) {
            conjuncts.add(condition(depth, scope));
        }
        return conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts);
    }

    private String condition(int depth, Scope scope) {
        return switch (random.nextInt(depth > 0 ? 18 : 9)) {
            case 0 -> value(0, scope) + pick(" IS NULL", " IS NOT NULL");
            case 1 -> "(" + condition(depth, scope) + pick(" OR ", " OR ", " AND ") + condition(0, scope) + ")";
            case 2 ->
                "(" + condition(depth, scope) + ")" + pick(" IS NOT TRUE", " IS NOT FALSE", " IS NULL", " IS TRUE");
            case 3 -> "NOT (" + condition(depth, scope) + ")";
            case 4 ->
                "((%1$s AND %2$s) OR (%3$s AND %1$s))"
                        .formatted(condition(0, scope), condition(0, scope), condition(0, scope));
            case 5 -> value(0, scope) + pick(" IN (1, 2)", " NOT IN (0, 3)", " IS DISTINCT FROM 1");
            case 6, 7, 8, 9 -> value(0, scope) + comparison() + value(0, scope);
            case 10, 11 -> value(0, scope) + comparison() + scalar(depth - 1, scope.all());
            case 12, 13 -> pick("", "NOT ") + "EXISTS (" + column(depth - 1, scope.all()) + ")";
            case 14 -> value(0, scope) + comparison() + pick("SOME (", "ALL (") + column(depth - 1, scope.all()) + ")";
            default ->
                value(0, scope) + pick(" IN (", " NOT IN (") + column(depth - 1, oneIn(2) ? List.of() : scope.all())
                        + ")";
        };
    }

    private String value(int depth, Scope scope) {
        String column = pick(oneIn(6) ? scope.all() : scope.own);
        return switch (random.nextInt(depth > 0 ? 18 : 12)) {
            case 0 -> String.valueOf(random.nextInt(4));
            case 1 -> "COALESCE(" + column + ", 1)";
            case 2 -> "(" + column + " + 1)";
            case 3, 12, 13 ->
                "CASE WHEN %s THEN %s ELSE %s END"
                        .formatted(condition(depth, scope), value(depth, scope), pick("NULL", "0", column));
            case 14, 15, 16, 17 -> scalar(depth - 1, scope.all());
            default -> column;
        };
    }

    /** A subquery of one column. */
    private String column(int depth, List<String> around) {
        From from = from(depth, around);
        Scope scope = new Scope(from.columns, around);
        String body = " FROM " + from.sql + where(depth, scope);
        return oneIn(5) ? "SELECT " + aggregate(scope) + body + having(scope) : "SELECT " + value(0, scope) + body;
    }

    /** A subquery of one column and at most one row. */
    private String scalar(int depth, List<String> around) {
        From from = from(depth, around);
        Scope scope = new Scope(from.columns, around);
        String key = pick(scope.own);
        String byKey = " FROM %s WHERE %s = %s".formatted(from.sql, key, pick(around));
        String body = " FROM " + from.sql + where(depth, scope);
        return switch (random.nextInt(8)) {
            case 0 -> "(SELECT %s%s ORDER BY 1%s LIMIT 1)".formatted(key, body, pick("", " DESC", " NULLS FIRST"));
            case 1 -> "(SELECT %s%s GROUP BY %s)".formatted(aggregate(scope), byKey, key);
            case 2 ->
                "(SELECT %s FROM t AS u WHERE u.a = %s)"
                        .formatted(pick("u.b", "7", "u.b + " + pick(around)), pick(around));
            default -> "(SELECT %s%s%s%s)".formatted(aggregate(scope), pick("", "", " + 1"), body, having(scope));
        };
    }

    private String having(Scope scope) {
        return oneIn(4) ? " HAVING " + aggregate(scope) + comparison() + random.nextInt(3) : "";
    }

    private String aggregate(Scope scope) {
        return oneIn(4)
                ? "COUNT(*)"
                : pick("COUNT(", "COUNT(DISTINCT ", "MIN(", "MAX(", "SUM(") + pick(scope.own) + ")";
    }

    private String comparison() {
        return pick(" = ", " <> ", " < ", " >= ");
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
