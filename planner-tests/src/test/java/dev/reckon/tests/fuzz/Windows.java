package dev.reckon.tests.fuzz;

import static dev.reckon.tests.fuzz.Type.BIGINT;

import java.util.ArrayList;
import java.util.List;

/** Writes window functions whose results do not depend on how ties are broken. */
record Windows(RandomQuery query, Dice dice) {
    /** A call that treats rows alike which its order cannot tell apart. */
    Sql overPeers(Type type, Scope rows) {
        Scope scope = rows.uncorrelated().flat();
        Sql partition = Sql.list(
                "PARTITION BY ",
                ", ",
                dice.some(dice.below(3), scope.own()).stream()
                        .map(field -> field.sql().optional())
                        .toList());
        Sql order = Sql.of(
                " ORDER BY {0}" + query.selects().direction(),
                dice.pick(scope.own()).sql());
        if (type.takes(BIGINT) && dice.oneIn(2)) {
            return Sql.of(dice.pick("RANK", "DENSE_RANK") + "() OVER ({0}{1})", partition, order);
        }
        Sql call = query.aggregates().plain(type, scope, "");
        List<Field> small = scope.own(Field::isSmall);
        if (!small.isEmpty() && dice.oneIn(4)) {
            String key = dice.pick(small).sql().forReckon() + query.selects().direction();
            String range = dice.pick(
                    "1 PRECEDING AND CURRENT ROW", "1 FOLLOWING AND 2 FOLLOWING", "2 PRECEDING AND 1 PRECEDING");
            return Sql.of("{0} OVER ({1} ORDER BY " + key + " RANGE BETWEEN " + range + ")", call, partition);
        }
        String rest = " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING";
        String frame = dice.pick("", "", rest, rest + dice.pick(" EXCLUDE GROUP", " EXCLUDE CURRENT ROW"));
        return dice.oneIn(2)
                ? Sql.of("{0} OVER ({1})", call, partition)
                : Sql.of("{0} OVER ({1}{2}" + frame + ")", call, partition, order);
    }

    /** A derived table with a call that counts rows. All that it shows decides the order, so tied rows look the same. */
    Sources.From overRows(Scope outer) {
        Sources.Body body = query.sources().body(outer);
        List<Field> shown = dice.some(
                dice.between(2, 3), body.scope().own().stream().distinct().toList());
        int partitions = dice.below(shown.size());
        List<String> texts =
                shown.stream().map(field -> field.sql().forReckon()).toList();
        String window = (partitions == 0 ? "" : "PARTITION BY " + String.join(", ", texts.subList(0, partitions)))
                + " ORDER BY "
                + String.join(
                        ", ",
                        texts.subList(partitions, texts.size()).stream()
                                .map(text -> text + query.selects().direction())
                                .toList());
        Field argument = dice.pick(shown);
        boolean numbers = !dice.oneIn(3);
        String call = numbers
                ? dice.pick("ROW_NUMBER()", "ROW_NUMBER()", "ROW_NUMBER()", "NTILE(2)") + " OVER (" + window + ")"
                : moving(argument, window);
        List<Output> outputs = new ArrayList<>();
        List<String> items = new ArrayList<>();
        for (Field field : shown) {
            outputs.addAll(query.outputs(field.type()));
            items.add(field.sql().forReckon() + " AS " + outputs.getLast().name());
        }
        outputs.addAll(query.outputs(numbers ? BIGINT : argument.type()));
        String last = outputs.getLast().name();
        items.add(call + " AS " + last);
        String alias = query.alias();
        String first = numbers ? dice.pick("", " = 1", " = 1", " = 1", " <= 2", " > 1") : "";
        return new Sources.From(
                Sql.of(
                        "(SELECT " + String.join(", ", items) + "{0}) AS " + alias + "{1}",
                        body.sql(),
                        first.isEmpty()
                                ? Sql.NOTHING
                                : Sql.text(" WHERE " + alias + "." + last + first)
                                        .optional()),
                Output.fields(alias, outputs));
    }

    private String moving(Field argument, String window) {
        String value = argument.sql().forReckon();
        if (dice.oneIn(2)) {
            return dice.pick("LAG(%s)", "LEAD(%s)", "LAG(%s, 2)", "LEAD(%1$s, 1, %1$s)", "NTH_VALUE(%s, 2)")
                            .formatted(value)
                    + " OVER (" + window + ")";
        }
        String frame = dice.pick(
                "1 PRECEDING AND CURRENT ROW",
                "UNBOUNDED PRECEDING AND 1 PRECEDING",
                "1 FOLLOWING AND 2 FOLLOWING",
                "CURRENT ROW AND UNBOUNDED FOLLOWING");
        String function = dice.pick("FIRST_VALUE", "LAST_VALUE", argument.type() == Type.BOOLEAN ? "BOOL_OR" : "MAX");
        return "%s(%s) OVER (%s ROWS BETWEEN %s)".formatted(function, value, window, frame);
    }
}
