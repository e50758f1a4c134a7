package dev.reckon.tests.fuzz;

import static dev.reckon.tests.fuzz.Type.BOOLEAN;
import static dev.reckon.tests.fuzz.Type.VARCHAR;

import java.util.List;
import java.util.function.Supplier;

/** Writes conditions. */
record Conditions(RandomQuery query, Dice dice) {
    Sql of(Scope scope) {
        boolean nested = scope.depth() > 0 && query.hasTablesLeft() && dice.oneIn(3);
        return (nested ? query.subqueries().test(scope) : plain(scope)).as(BOOLEAN);
    }

    /** Compares a field of one list with one of another, mostly for equality. */
    Sql link(List<Field> left, List<Field> right) {
        String operator = dice.oneIn(4) ? dice.pick(comparison(), " IS NOT DISTINCT FROM ") : " = ";
        Field first = likelyKey(left);
        Type other = dice.oneIn(8) ? first.type().neighbour(dice) : first.type();
        List<Field> partners =
                right.stream().filter(field -> field.type() == other).toList();
        if (partners.isEmpty()) {
            return Sql.of(
                            "({0} IS NULL)" + operator + "({1} IS NULL)",
                            first.sql(),
                            dice.pick(right).sql())
                    .as(BOOLEAN);
        }
        Sql second = dice.oneIn(8)
                ? query.values().of(other, new Scope(partners, List.of(), 0))
                : likelyKey(partners).sql();
        return (dice.oneIn(2)
                        ? Sql.of("{0}" + operator + "{1}", first.sql(), second)
                        : Sql.of("{1}" + operator + "{0}", first.sql(), second))
                .as(BOOLEAN);
    }

    String comparison() {
        return dice.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    /** The type of some field, so that a condition is seldom on constants alone. */
    Type typeIn(Scope scope) {
        return scope.own().isEmpty() ? Type.any(dice) : dice.pick(scope.own()).type();
    }

    /** Declared keys and buckets are on these columns. */
    private Field likelyKey(List<Field> fields) {
        List<Field> keys = fields.stream()
                .filter(field -> field.name().equals("id") || field.name().equals("a"))
                .toList();
        return dice.pick(keys.isEmpty() || dice.oneIn(3) ? fields : keys);
    }

    private Sql plain(Scope scope) {
        Values values = query.values();
        Type type = typeIn(scope);
        return switch (dice.below(23)) {
            case 0, 1, 2 -> Sql.of("{0}" + dice.pick(" IS NULL", " IS NOT NULL"), values.of(type, scope));
            case 3, 4, 5 -> Sql.of("({0}" + dice.pick(" OR ", " OR ", " AND ") + "{1})", of(scope), of(scope));
            case 6 -> Sql.of("NOT ({0})", of(scope));
            case 7 -> Sql.of("({0}) IS " + dice.pick("TRUE", "NOT TRUE", "FALSE", "NOT FALSE", "NULL"), of(scope));
            case 8 ->
                Sql.of(
                        dice.pick("(({0} AND {1}) OR ({2} AND {0}))", "(({0} AND {1}) OR ({2} AND {3}))"),
                        simple(scope),
                        simple(scope),
                        simple(scope),
                        simple(scope));
            case 9, 10 ->
                Sql.of(
                        "{0}" + dice.pick(" IN", " NOT IN") + " ({1})",
                        values.of(type, scope),
                        Sql.commas(dice.repeat(
                                1,
                                4,
                                () -> (dice.oneIn(8) ? values.leaf(type, scope) : values.literal(type)).optional())));
            case 11 ->
                Sql.of(
                        "{0}" + dice.pick("", " NOT") + " BETWEEN {1} AND {2}",
                        values.of(type, scope),
                        values.literal(type),
                        dice.oneIn(2) ? values.literal(type) : values.leaf(type, scope));
            case 12 ->
                Sql.of(
                        "{0} IS " + dice.pick("", "NOT ") + "DISTINCT FROM {1}",
                        values.of(type, scope),
                        values.leaf(type, scope));
            case 13 -> type == BOOLEAN ? values.leaf(BOOLEAN, scope) : like(scope);
            case 14, 15, 16, 17 ->
                Sql.of(
                        "{0}" + comparison() + "{1}",
                        values.of(type, scope),
                        values.of(dice.oneIn(5) ? type.neighbour(dice) : type, scope));
            case 18 -> rows(type, scope);
            default -> simple(scope);
        };
    }

    private Sql rows(Type type, Scope scope) {
        Values values = query.values();
        Supplier<Sql> pair = () -> Sql.of("({0}, {1})", values.leaf(Type.INTEGER, scope), values.leaf(type, scope));
        return dice.oneIn(2)
                ? Sql.of("{0}" + comparison() + "{1}", pair.get(), pair.get())
                : Sql.of("{0}" + dice.pick(" IN", " NOT IN") + " ({1}, {2})", pair.get(), pair.get(), pair.get());
    }

    /** What bounds, pruning and inference work on. */
    private Sql simple(Scope scope) {
        Type type = typeIn(scope);
        return Sql.of(
                        "{0}" + comparison() + "{1}",
                        query.values().of(type, scope.flat()),
                        query.values().literal(dice.oneIn(6) ? type.neighbour(dice) : type))
                .as(BOOLEAN);
    }

    private Sql like(Scope scope) {
        String pattern = dice.pick("a%", "%b", "_", "a_", "%", "a", "", "ab%", "\\%", "a\\_", "%\\\\%", "é%", "ｚ%");
        return Sql.of(
                "{0}" + dice.pick("", "", " NOT") + " LIKE '" + pattern + "'",
                query.values().of(VARCHAR, scope));
    }
}
