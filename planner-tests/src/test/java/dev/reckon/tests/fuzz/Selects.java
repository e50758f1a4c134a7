package dev.reckon.tests.fuzz;

import static dev.reckon.tests.fuzz.Sql.Clause.QUERY;

import java.util.List;

/** Writes whole queries. One with a limit is ordered by all its columns, so that it has one answer. */
record Selects(RandomQuery query, Dice dice) {
    Sql of(List<Output> outputs, Scope outer) {
        if (dice.oneIn(25)) {
            return byHiddenKey(outputs, outer).as(QUERY);
        }
        Sql rows = unordered(outputs, outer);
        if (!dice.oneIn(7)) {
            return rows;
        }
        String limit = dice.pick(
                "", " LIMIT 1", " LIMIT 2", " LIMIT 3", " LIMIT 2 OFFSET 1", " OFFSET 2", " LIMIT " + dice.pick(0, 5));
        return sorted(rows, Sql.of("{0}" + limit, order(outputs)).optional()).as(QUERY);
    }

    Sql unordered(List<Output> outputs, Scope outer) {
        int choice = dice.below(20);
        if (choice < 2 && outer.depth() >= 0 && query.hasTablesLeft()) {
            return setOperation(outputs, outer).as(QUERY);
        }
        return (switch (choice) {
                    case 2, 3, 4, 5, 6 -> query.aggregates().grouped(outputs, outer);
                    case 7, 8 -> query.aggregates().oneRow(outputs, outer);
                    case 9 -> numbered(outputs, outer);
                    default -> plain(outputs, outer, choice == 10);
                })
                .as(QUERY);
    }

    /** A query of one row at most. */
    Sql first(List<Output> outputs, Scope outer) {
        return sorted(
                unordered(outputs, outer), Sql.of("{0} LIMIT 1" + dice.pick("", "", " OFFSET 1"), order(outputs)));
    }

    String direction() {
        return dice.pick("", "", " DESC") + dice.pick("", "", "", " NULLS FIRST", " NULLS LAST");
    }

    /** PostgreSQL does not sort by a key that WHERE has fixed, though a grouping set makes it NULL. So it sorts apart. */
    private static Sql sorted(Sql rows, Sql clauses) {
        return Sql.spelled("{0}{1}", "SELECT * FROM ({0}) AS unsorted{1}", rows, clauses);
    }

    private Sql order(List<Output> outputs) {
        return Sql.list(
                " ORDER BY ",
                ", ",
                dice.some(outputs.size(), outputs).stream()
                        .map(output -> Sql.text(output.name() + direction()).tagged(output.name()))
                        .toList());
    }

    private Sql plain(List<Output> outputs, Scope outer, boolean windows) {
        Sources.Body body = query.sources().body(outer);
        Scope all = body.scope();
        // A table that nothing reads invites semi joins, and the removal of joins.
        String source = dice.pick(all.own()).source();
        Scope scope = dice.oneIn(3) ? all.with(all.own(field -> field.source().equals(source))) : all;
        Sql list = Output.selectList(outputs, output -> {
            if (windows && dice.oneIn(2)) {
                return query.windows().overPeers(output.type(), all).as(output.type());
            }
            return output.type() == Type.INTEGER && query.isRisky() && dice.oneIn(2)
                    ? query.values().unguarded(scope)
                    : query.values().of(output.type(), scope);
        });
        return Sql.of(
                "SELECT {0}{1}{2}", dice.oneIn(6) ? Sql.text("DISTINCT ").optional() : Sql.NOTHING, list, body.sql());
    }

    /** The first rows, or the first of each group, by a key that the query does not show. The order is not the result's. */
    private Sql byHiddenKey(List<Output> outputs, Scope outer) {
        Sources.Body body = query.sources().body(outer);
        boolean distinct = dice.oneIn(2);
        Scope scope = distinct ? body.scope().flat() : body.scope();
        String key = dice.pick(scope.own()).sql().forReckon();
        Sql ties = Sql.commas(outputs.stream()
                .map(output -> Sql.text(output.name()).tagged(output.name()))
                .toList());
        return Sql.of(
                "SELECT * FROM (SELECT %s{0}{1} ORDER BY %s, {2}%s) AS %s"
                        .formatted(
                                distinct ? "DISTINCT ON (" + key + ") " : "",
                                key + direction(),
                                distinct ? "" : " LIMIT 2",
                                query.alias()),
                Output.selectList(outputs, output -> query.values().of(output.type(), scope)),
                body.sql(),
                ties);
    }

    private Sql numbered(List<Output> outputs, Scope outer) {
        Sources.From from = query.windows().overRows(outer);
        Scope scope = outer.with(from.fields()).flat();
        return Sql.of(
                "SELECT {0} FROM {1}",
                Output.selectList(outputs, output -> query.values().leaf(output.type(), scope)), from.sql());
    }

    private Sql setOperation(List<Output> outputs, Scope outer) {
        String operator = dice.pick(
                "UNION ALL",
                "UNION ALL",
                "UNION ALL",
                "UNION",
                "UNION",
                "INTERSECT",
                "EXCEPT",
                "INTERSECT ALL",
                "EXCEPT ALL");
        Scope operand = new Scope(List.of(), outer.around(), outer.depth() - 1);
        return Sql.of("({0}) " + operator + " ({1})", of(outputs, operand), of(outputs, operand));
    }
}
