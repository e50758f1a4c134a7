package dev.reckon.tests.fuzz;

import static dev.reckon.tests.fuzz.Type.BIGINT;
import static dev.reckon.tests.fuzz.Type.INTEGER;

import java.util.List;

/** Writes subqueries inside expressions. A scalar one never has two rows where its value is needed. */
record Subqueries(RandomQuery query, Dice dice) {
    Sql test(Scope scope) {
        Values values = query.values();
        Type type = query.conditions().typeIn(scope);
        Scope inner = inner(scope);
        String not = dice.pick("", "NOT ");
        return switch (dice.below(12)) {
            case 0, 1, 2, 3 -> Sql.of(not + "EXISTS ({0})", rows(inner, Type.any(dice)));
            case 4, 5, 6 -> Sql.of("{0} " + not + "IN ({1})", values.of(type, scope.flat()), rows(inner, type));
            case 7 ->
                Sql.of(
                        "({0}, {1}) " + not + "IN ({2})",
                        values.leaf(type, scope),
                        values.leaf(INTEGER, scope),
                        rows(inner, type, INTEGER));
            case 8, 9 ->
                Sql.of(
                        "{0}" + query.conditions().comparison() + dice.pick("ANY", "ALL") + " ({1})",
                        values.of(type, scope.flat()),
                        rows(inner, type));
            case 10 -> {
                Sources.Body body = query.sources().body(inner);
                yield Sql.of(
                        "{0}" + query.conditions().comparison() + "(SELECT {1}{2})",
                        values.leaf(INTEGER, scope),
                        query.aggregates().average(body.scope()),
                        body.sql());
            }
            default ->
                Sql.of(
                        "{0}" + query.conditions().comparison() + "{1}",
                        values.leaf(type, scope),
                        value(type, scope).as(type));
        };
    }

    Sql value(Type type, Scope scope) {
        Scope inner = inner(scope);
        List<Output> column = query.outputs(type);
        return switch (dice.below(10)) {
            case 0, 1 -> Sql.of("({0})", query.selects().first(column, inner));
            case 2, 3 -> byKey(type, scope);
            case 4 -> inUntakenBranch(type, scope);
            case 5 -> type.takes(BIGINT) ? countOfSome(inner) : byKey(type, scope);
            default -> Sql.of("({0})", query.aggregates().oneRow(column, inner));
        };
    }

    private Scope inner(Scope scope) {
        return dice.oneIn(4) ? scope.inner().uncorrelated() : scope.inner();
    }

    private Sql rows(Scope inner, Type... types) {
        return query.selects().of(query.outputs(types), inner);
    }

    /** Which rows a limit without an order leaves is open, but not how many. */
    private Sql countOfSome(Scope inner) {
        return Sql.of(
                "(SELECT COUNT(*) FROM ({0} LIMIT %d%s) AS %s)"
                        .formatted(dice.below(4), dice.pick("", " OFFSET 1"), query.alias()),
                query.selects().unordered(query.outputs(INTEGER), inner));
    }

    /** One row by a column that is unique, whether or not that is declared, or else one group. */
    private Sql byKey(Type type, Scope scope) {
        Sources.From table = query.sources().stored();
        Scope inner = scope.inner().with(table.fields());
        Field key = table.fields().getFirst();
        Sql wanted = query.values().leaf(INTEGER, new Scope(inner.around(), List.of(), 0));
        String select = "(SELECT {0} FROM {1} WHERE " + key.sql().forReckon() + " = {2}";
        Sql fixed = Sql.text(table.sql().forReckon());
        return key.isKey() && !dice.oneIn(4)
                ? Sql.of(select + ")", query.values().of(type, inner), fixed, wanted)
                : Sql.of(
                        select + " GROUP BY " + key.sql().forReckon() + ")",
                        query.aggregates().call(type, inner),
                        fixed,
                        wanted);
    }

    /** A subquery that would fail, behind a condition that only the data make false. */
    private Sql inUntakenBranch(Type type, Scope scope) {
        List<Field> small = scope.own(Field::isSmall);
        if (small.isEmpty()) {
            return byKey(type, scope);
        }

        return Sql.of(
                "CASE WHEN " + dice.pick(small).sql().forReckon() + " * 2 = 7 THEN ({0}) ELSE {1} END",
                rows(inner(scope), type),
                query.values().leaf(type, scope));
    }
}
