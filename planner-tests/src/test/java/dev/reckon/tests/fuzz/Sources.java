package dev.reckon.tests.fuzz;

import static dev.reckon.tests.fuzz.Sql.Clause.SOURCE;

import java.util.ArrayList;
import java.util.List;

/** Writes FROM and WHERE. */
record Sources(RandomQuery query, Dice dice) {
    /** A table or a join, and its columns. */
    record From(Sql sql, List<Field> fields) {}

    /** Both clauses, and the scope of what is computed on their rows. */
    record Body(Sql sql, Scope scope) {}

    Body body(Scope outer) {
        From from = dice.oneIn(14)
                ? using()
                : joined(outer, outer.depth() > 1 ? dice.pick(0, 1, 1, 2, 3, 4) : dice.pick(0, 0, 1, 2));
        Scope scope = outer.with(from.fields);
        List<Sql> conjuncts = new ArrayList<>();
        if (!outer.around().isEmpty() && !dice.oneIn(5)) {
            conjuncts.addAll(
                    dice.repeat(1, dice.pick(1, 1, 2), () -> query.conditions().link(from.fields, outer.around())));
        }
        conjuncts.addAll(
                dice.repeat(0, dice.pick(1, 1, 2), () -> query.conditions().of(scope)));
        if (from.sql.forReckon().contains("LEFT JOIN") && dice.oneIn(5)) {
            String last = from.fields.getLast().source();
            conjuncts.add(Sql.of(
                    "{0} IS NULL",
                    dice.pick(scope.own(field -> field.source().equals(last)).stream()
                                    .limit(2)
                                    .toList())
                            .sql()));
        }
        return new Body(Sql.of(" FROM {0}{1}", from.sql, all(" WHERE ", conjuncts)), scope);
    }

    From stored() {
        Table table = query.table();
        String alias = query.alias();
        List<Field> fields = table.columns().stream()
                .map(column -> Field.column(
                        alias,
                        column.name(),
                        column.type(),
                        table.valuesOf(column).stream()
                                .filter(value -> !value.equals(Type.NULL))
                                .toList()))
                .toList();
        return new From(Sql.text(table.name() + " AS " + alias).as(SOURCE), fields);
    }

    private static Sql all(String prefix, List<Sql> conjuncts) {
        return Sql.list(prefix, " AND ", conjuncts.stream().map(Sql::optional).toList());
    }

    private From joined(Scope outer, int joins) {
        if (joins == 0 || !query.hasTablesLeft()) {
            return table(outer);
        }
        int onRight = dice.oneIn(4) ? dice.below(joins) : 0;
        From left = joined(outer, joins - 1 - onRight);
        if (outer.depth() > 0 && dice.oneIn(8)) {
            return lateral(left, outer);
        }
        if (dice.oneIn(30)) {
            return unnested(left);
        }
        From right = joined(outer, onRight);
        List<Field> fields = Scope.concat(left.fields, right.fields);
        String operand = isJoin(right) ? "({1})" : "{1}";
        String type = dice.pick("", "", "", "", "LEFT ", "LEFT ", "LEFT ", "RIGHT ", "FULL ", dice.pick("", "CROSS "));
        Sql on = type.equals("CROSS ") ? Sql.NOTHING : on(type, left, right, outer.with(fields));
        return new From(
                Sql.of("{0} " + type + "JOIN " + operand + "{2}", left.sql, right.sql, on)
                        .as(SOURCE),
                fields);
    }

    private static boolean isJoin(From from) {
        return !from.fields.getFirst().source().equals(from.fields.getLast().source());
    }

    private Sql on(String type, From left, From right, Scope scope) {
        Conditions conditions = query.conditions();
        List<Sql> conjuncts = new ArrayList<>();
        if (dice.oneIn(12)) {
            conjuncts.add(Sql.of(
                            "({0} OR {1})",
                            conditions.link(left.fields, right.fields), conditions.link(left.fields, right.fields))
                    .as(Type.BOOLEAN));
        } else {
            conjuncts.add(conditions.link(left.fields, right.fields));
        }
        if (dice.oneIn(3)) {
            conjuncts.add(
                    dice.oneIn(3)
                            ? conditions.link(left.fields, right.fields)
                            : conditions.of(dice.oneIn(3) ? scope : scope.flat()));
        }
        Sql condition = all("", conjuncts);
        if (!type.equals("FULL ")) {
            return Sql.of(" ON {0}", condition);
        }
        // PostgreSQL wants an equality between the sides of a full join, so it gets one that always holds.
        String never = "(%1$s IS NULL AND %1$s IS NOT NULL)";
        String equality = never.formatted(left.fields.getFirst().source()) + " = "
                + never.formatted(right.fields.getFirst().source());
        return Sql.spelled(" ON {0}", " ON {0} AND " + equality, condition);
    }

    private From lateral(From left, Scope outer) {
        From right = derived(outer.with(left.fields).inner());
        List<Field> fields = Scope.concat(left.fields, right.fields);
        Sql on = dice.oneIn(4) ? query.conditions().of(outer.with(fields).flat()) : Sql.text("TRUE");
        return new From(
                Sql.of("{0} " + dice.pick("", "LEFT ") + "JOIN LATERAL {1} ON {2}", left.sql, right.sql, on)
                        .as(SOURCE),
                fields);
    }

    private From unnested(From left) {
        List<Output> outputs = query.outputs(Type.INTEGER);
        String alias = query.alias();
        Scope row = new Scope(left.fields, List.of(), 0);
        return new From(
                Sql.of(
                                "{0} CROSS JOIN UNNEST(ARRAY[{1}, {2}]) AS " + alias + " ("
                                        + outputs.getFirst().name() + ")",
                                left.sql,
                                query.values().leaf(Type.INTEGER, row),
                                query.values().leaf(Type.INTEGER, row))
                        .as(SOURCE),
                Scope.concat(left.fields, Output.fields(alias, outputs)));
    }

    /** The merged columns go by their bare names. */
    private From using() {
        List<String> shared = dice.some(dice.pick(1, 1, 2), List.of("id", "a", "b"));
        From from = stored();
        for (int joins = dice.pick(1, 1, 2); joins > 0; joins--) {
            From right = stored();
            String join = "{0} %sJOIN {1} USING (%s)"
                    .formatted(dice.pick("", "LEFT ", "RIGHT ", "FULL "), String.join(", ", shared));
            from = new From(Sql.of(join, from.sql, right.sql).as(SOURCE), Scope.concat(from.fields, right.fields));
        }
        List<Field> merged = shared.stream()
                .map(name -> Field.computed(Sql.text(name).as(Type.INTEGER), Type.INTEGER))
                .toList();
        return new From(from.sql, Scope.concat(Scope.concat(merged, merged), from.fields));
    }

    private From table(Scope outer) {
        if (!query.named().isEmpty() && dice.oneIn(2)) {
            RandomQuery.Named named = dice.pick(query.named());
            String alias = query.alias();
            query.spendTable();
            return new From(Sql.text(named.name() + " AS " + alias).as(SOURCE), Output.fields(alias, named.outputs()));
        }
        if (outer.depth() > 0 && query.hasTablesLeft() && dice.oneIn(4)) {
            return derived(dice.oneIn(2) ? outer.derived() : outer.derived().uncorrelated());
        }
        return dice.oneIn(30) ? constants() : stored();
    }

    private From derived(Scope inner) {
        List<Output> outputs = query.someOutputs();
        String alias = query.alias();
        return new From(
                Sql.of("({0}) AS " + alias, query.selects().of(outputs, inner)).as(SOURCE),
                Output.fields(alias, outputs));
    }

    private From constants() {
        List<Output> outputs = query.outputs(Type.INTEGER, Type.any(dice));
        String alias = query.alias();
        List<Sql> rows = dice.repeat(
                1,
                3,
                () -> Sql.of(
                                "({0}, {1})",
                                query.values().literal(Type.INTEGER),
                                query.values().literal(outputs.getLast().type()))
                        .optional());
        String names = outputs.getFirst().name() + ", " + outputs.getLast().name();
        return new From(
                Sql.of("(VALUES {0}) AS " + alias + " (" + names + ")", Sql.commas(rows))
                        .as(SOURCE),
                Output.fields(alias, outputs));
    }
}
