package dev.reckon.tests.fuzz;

import static dev.reckon.tests.fuzz.Type.BIGINT;
import static dev.reckon.tests.fuzz.Type.DECIMAL;
import static dev.reckon.tests.fuzz.Type.DOUBLE;
import static dev.reckon.tests.fuzz.Type.INTEGER;

import java.util.ArrayList;
import java.util.List;

/** Writes aggregate calls, and queries that group. */
record Aggregates(RandomQuery query, Dice dice) {
    /** A query without GROUP BY, which has one row unless HAVING drops it. */
    Sql oneRow(List<Output> outputs, Scope outer) {
        return select(outputs, query.sources().body(outer), List.of(), Sql.NOTHING, List.of());
    }

    Sql grouped(List<Output> outputs, Scope outer) {
        Sources.Body body = query.sources().body(outer);
        List<Field> keys = keys(outputs, body.scope());
        List<String> texts = keys.stream().map(key -> key.sql().forReckon()).toList();
        if (!dice.oneIn(5)) {
            Sql list = Sql.commas(keys.stream().map(key -> key.sql().optional()).toList());
            return select(outputs, body, keys, Sql.of(" GROUP BY {0}", list), List.of());
        }
        String all = String.join(", ", texts);
        String sets = dice.pick(
                "ROLLUP (" + all + ")",
                "CUBE (" + all + ")",
                "GROUPING SETS ((%s), (%s))".formatted(all, dice.pick(texts)),
                "GROUPING SETS ((%s), (), (%s))".formatted(dice.pick(texts), all));
        Field grouping = Field.computed(Sql.text("GROUPING(" + dice.pick(all, dice.pick(texts)) + ")"), BIGINT);
        return select(outputs, body, keys, Sql.text(" GROUP BY " + sets), List.of(grouping));
    }

    /** A call whose result is exact. */
    Sql call(Type type, Scope rows) {
        Scope scope = rows.uncorrelated().flat();
        List<Field> keys = scope.own(Field::isKey);
        if (!keys.isEmpty() && dice.oneIn(5)) {
            return byKey(type, dice.pick(keys), scope);
        }
        Sql filter = dice.oneIn(6) ? filter(scope) : Sql.NOTHING;
        return dice.oneIn(8)
                ? uncommon(type, rows.flat(), filter)
                : Sql.of("{0}{1}", plain(type, scope, dice.oneIn(5) ? "DISTINCT " : ""), filter);
    }

    /** A call that is a window function too. */
    Sql plain(Type type, Scope scope, String distinct) {
        if (type.takes(BIGINT) && dice.oneIn(3)) {
            return dice.oneIn(2)
                    ? Sql.text("COUNT(*)")
                    : Sql.of(
                            "COUNT(" + distinct + "{0})",
                            argument(query.conditions().typeIn(scope), scope));
        }
        if ((type == BIGINT || type == DECIMAL || type == DOUBLE) && !dice.oneIn(3)) {
            return Sql.of("SUM(" + distinct + "{0})", argument(type == BIGINT ? INTEGER : type, scope));
        }
        String function = type == Type.BOOLEAN ? dice.pick("BOOL_AND", "BOOL_OR") : dice.pick("MIN", "MAX");
        return Sql.of(function + "({0})", argument(type, scope));
    }

    /** A call with an order, one that is NULL for a single row, or one that reads the row around its query too. */
    private Sql uncommon(Type type, Scope rows, Sql filter) {
        Scope scope = rows.uncorrelated();
        Sql value = query.values().of(type, scope);
        List<Field> own =
                scope.own(field -> field.type() == type && !field.source().isEmpty());
        List<Field> around =
                rows.around().stream().filter(field -> field.type() == type).toList();
        if (type != Type.BOOLEAN && !own.isEmpty() && !around.isEmpty()) {
            // Without a column of its own, the call would belong to the query around.
            String both = dice.pick(own).sql().forReckon() + ", "
                    + dice.pick(around).sql().forReckon();
            return Sql.of(
                    dice.pick("MIN", "MAX") + "(" + dice.pick("COALESCE", "LEAST") + "(" + both + ")){0}", filter);
        }
        if (type == Type.BOOLEAN) {
            return Sql.of(
                    "(" + dice.pick("VAR_SAMP", "STDDEV_SAMP", "VAR_POP") + "({0}){1} IS NULL)",
                    argument(INTEGER, scope),
                    filter);
        }
        if (type == Type.VARCHAR && !own.isEmpty()) {
            String text = dice.pick(own).sql().forReckon();
            return Sql.of("STRING_AGG(%1$s, '-' ORDER BY %1$s%2$s){0}".formatted(text, dice.pick("", " DESC")), filter);
        }
        if (!DECIMAL.takes(type) && type != DOUBLE) {
            return Sql.of("MAX({0}){1}", value, filter);
        }
        return type == INTEGER && dice.oneIn(2)
                ? Sql.of(dice.pick("BIT_AND", "BIT_OR") + "({0}){1}", value, filter)
                : Sql.of(
                        "PERCENTILE_DISC(" + dice.pick("0", "0.5", "1") + ") WITHIN GROUP (ORDER BY {0}){1}",
                        value,
                        filter);
    }

    /** It is rounded, so it is only shown, or compared with an integer. */
    Sql average(Scope rows) {
        return Sql.of(
                "AVG(" + dice.pick("", "", "DISTINCT ") + "{0})",
                argument(INTEGER, rows.uncorrelated().flat()));
    }

    private Sql select(List<Output> outputs, Sources.Body body, List<Field> keys, Sql groupBy, List<Field> more) {
        Scope rows = body.scope();
        List<Field> calls = new ArrayList<>(more);
        outputs.forEach(output -> calls.add(Field.computed(call(output.type(), rows), output.type())));
        Scope groups = rows.with(Scope.concat(keys, calls));
        Sql list = Output.selectList(outputs, output -> {
            Sql own = calls.get(more.size() + outputs.indexOf(output)).sql();
            List<Field> fitting =
                    keys.stream().filter(key -> key.type() == output.type()).toList();
            if (!fitting.isEmpty() && (output == outputs.getFirst() || dice.oneIn(3))) {
                return dice.pick(fitting).sql();
            }
            if (!keys.isEmpty() && more.isEmpty() && dice.oneIn(8)) {
                return query.windows().overPeers(output.type(), groups).as(output.type());
            }
            // Without GROUP BY, it takes a call to make the query an aggregate.
            return dice.oneIn(3) && !keys.isEmpty()
                    ? query.values().of(output.type(), groups)
                    : dice.oneIn(6)
                            ? Sql.of("COALESCE({0}, {1})", own, query.values().leaf(output.type(), groups))
                            : own;
        });
        Sql having = dice.oneIn(4) ? Sql.of(" HAVING {0}", having(groups, rows)).optional() : Sql.NOTHING;
        return Sql.of("SELECT {0}{1}{2}{3}", list, body.sql(), groupBy, having);
    }

    private Sql having(Scope groups, Scope rows) {
        return dice.oneIn(3)
                ? Sql.of(
                        "{0}" + query.conditions().comparison() + dice.below(4),
                        dice.oneIn(3) ? average(rows) : call(BIGINT, rows))
                : query.conditions().of(groups);
    }

    private List<Field> keys(List<Output> outputs, Scope rows) {
        List<Field> keys = new ArrayList<>(dice.some(
                1, rows.own(field -> field.type() == outputs.getFirst().type())));
        keys.addAll(dice.some(dice.between(keys.isEmpty() ? 1 : 0, 2), rows.own()));
        List<Field> integers = rows.own(field -> field.type() == INTEGER);
        if (!integers.isEmpty() && dice.oneIn(8)) {
            String key = "(" + dice.pick(integers).sql().forReckon() + dice.pick(" % 2)", " / 2)");
            keys.add(Field.computed(Sql.text(key).as(INTEGER), INTEGER));
        }
        return keys.stream().distinct().toList();
    }

    /** The value is from the key's own row, so that ties agree. */
    private Sql byKey(Type type, Field key, Scope scope) {
        Scope row = scope.with(scope.own(field -> field.source().equals(key.source())));
        String k = key.sql().forReckon();
        boolean greatest = !dice.oneIn(3);
        return Sql.spelled(
                (greatest ? "max_by" : "min_by") + "({0}, " + k + ")",
                "(ARRAY_AGG(CAST({0} AS %s) ORDER BY %s%s) FILTER (WHERE %2$s IS NOT NULL))[1]"
                        .formatted(type == DECIMAL ? "NUMERIC" : type.sql(), k, greatest ? " DESC" : ""),
                query.values().leaf(type, row));
    }

    private Sql argument(Type type, Scope scope) {
        return type == INTEGER && query.isRisky() && dice.oneIn(2)
                ? query.values().unguarded(scope)
                : query.values().of(type, scope);
    }

    private Sql filter(Scope scope) {
        return Sql.of(" FILTER (WHERE {0})", query.conditions().of(scope)).optional();
    }
}
