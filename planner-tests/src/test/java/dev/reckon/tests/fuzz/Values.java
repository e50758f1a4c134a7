package dev.reckon.tests.fuzz;

import static dev.reckon.tests.fuzz.Type.BIGINT;
import static dev.reckon.tests.fuzz.Type.BOOLEAN;
import static dev.reckon.tests.fuzz.Type.DATE;
import static dev.reckon.tests.fuzz.Type.DECIMAL;
import static dev.reckon.tests.fuzz.Type.DOUBLE;
import static dev.reckon.tests.fuzz.Type.INTEGER;
import static dev.reckon.tests.fuzz.Type.TIMESTAMP;
import static dev.reckon.tests.fuzz.Type.VARCHAR;

import java.util.List;

/** Writes expressions. What can fail is guarded by a CASE, or is applied to a column whose values are known to be safe. */
record Values(RandomQuery query, Dice dice) {
    private static final String NEAR_DATE = "{0} BETWEEN DATE '1000-01-01' AND DATE '9000-01-01'";

    Sql of(Type type, Scope scope) {
        if (scope.depth() > 0 && query.hasTablesLeft() && dice.oneIn(7)) {
            return query.subqueries().value(type, scope).as(type);
        }
        return dice.oneIn(3) ? call(type, scope).as(type) : leaf(type, scope);
    }

    /** A field if there is one of the type, and now and then a constant. */
    Sql leaf(Type type, Scope scope) {
        List<Field> visible = dice.oneIn(6) ? Scope.concat(scope.own(), scope.around()) : scope.own();
        boolean exactly = visible.stream().anyMatch(field -> field.type() == type) && !dice.oneIn(4);
        List<Field> fitting = visible.stream()
                .filter(field -> exactly ? field.type() == type : type.takes(field.type()))
                .toList();
        return fitting.isEmpty() || dice.oneIn(12)
                ? literal(type)
                : dice.pick(fitting).sql();
    }

    Sql literal(Type type) {
        return Sql.text(type.literal(dice.oneIn(12) ? Type.NULL : type.value(dice, dice.oneIn(5))))
                .as(type);
    }

    /** An integer that fails on some rows. It belongs where SQL says which rows it is computed for. */
    Sql unguarded(Scope scope) {
        query.risk();
        return Sql.of(
                dice.pick("({0} / {1})", "({0} % {1})", "({0} + {1})", "({0} * {1})"),
                leaf(INTEGER, scope),
                leaf(INTEGER, scope));
    }

    private Sql call(Type type, Scope scope) {
        return switch (dice.below(10)) {
            case 0, 1 -> Sql.of("COALESCE({0}, {1})", of(type, scope), of(type, scope));
            case 2, 3 ->
                Sql.of(
                        "CASE WHEN {0} THEN {1}{2} END",
                        query.conditions().of(scope),
                        of(type, scope),
                        dice.oneIn(3) ? Sql.NOTHING : Sql.of(" ELSE {0}", leaf(type, scope)));
            case 4 ->
                Sql.of(
                        dice.pick("NULLIF", "LEAST", "GREATEST") + "({0}, {1})",
                        leaf(type, scope),
                        dice.oneIn(2) ? literal(type) : leaf(type, scope));
            default -> function(type, scope);
        };
    }

    private Sql function(Type type, Scope scope) {
        return switch (type) {
            case INTEGER -> integer(scope);
            case BIGINT ->
                dice.oneIn(2)
                        ? Sql.of("(CAST({0} AS BIGINT)" + dice.pick("", " + 1", " * 2") + ")", of(INTEGER, scope))
                        : Sql.of(dice.pick("({0} / 2)", "({0} % 3)"), of(BIGINT, scope));
            case DECIMAL ->
                Sql.of(
                        dice.pick(
                                "({0} + 0.50)",
                                "({0} * 1.5)", "(1.00 - {0})", "FLOOR({0} + 0.00)", "ROUND({0} + 0.00)"),
                        leaf(DECIMAL, scope));
            case DOUBLE ->
                dice.oneIn(3)
                        ? Sql.of("CAST({0} AS DOUBLE PRECISION)", of(INTEGER, scope))
                        : Sql.of(
                                dice.pick(
                                        "({0} + {1})",
                                        "({0} - {1})", "(- {0})", "ABS({0})", "({0} * 0)", "CEIL({0})", "ROUND({0})"),
                                of(DOUBLE, scope),
                                leaf(DOUBLE, scope));
            case VARCHAR -> string(scope);
            case DATE -> date(scope);
            case TIMESTAMP -> timestamp(scope);
            case BOOLEAN -> Sql.of("({0})", query.conditions().of(scope));
        };
    }

    private Sql integer(Scope scope) {
        List<Field> small = scope.own(Field::isSmall);
        List<Field> divisors = scope.own(Field::isDivisor);
        int choice = dice.below(12);
        if (choice < 4 && !small.isEmpty()) {
            String form = dice.pick("(%s + 1)", "(%s - %s)", "(%s * %s)", "(- %s)", "ABS(%s - 2)", "(%s + %s)");
            return Sql.text(form.formatted(text(dice.pick(small)), text(dice.pick(small))));
        }
        if (choice < 6 && !divisors.isEmpty()) {
            return Sql.text("(6 " + dice.pick("/ ", "% ") + text(dice.pick(divisors)) + ")");
        }
        return switch (dice.below(11)) {
            case 0, 1 ->
                Sql.of(
                        "CASE WHEN {1} > 0 THEN {0} " + dice.pick("/", "%") + " {1}" + dice.pick("", " ELSE 0")
                                + " END",
                        of(INTEGER, scope),
                        leaf(INTEGER, scope));
            case 2, 3 ->
                Sql.of(
                        "CASE WHEN {0} BETWEEN -99 AND 99 THEN " + dice.pick("{0} + 1", "{0} * 2", "- {0}") + " END",
                        leaf(INTEGER, scope));
            case 4 ->
                Sql.of(
                        "CASE WHEN {0} BETWEEN -99 AND 99 THEN CAST({0} AS INTEGER) END",
                        leaf(dice.pick(BIGINT, DECIMAL, DOUBLE), scope));
            case 5 -> Sql.of(dice.pick("({0} / 2)", "({0} % 2)", "(6 / NULLIF({0}, 0))"), of(INTEGER, scope));
            case 6 -> Sql.of(dice.pick("CHAR_LENGTH({0})", "POSITION('b' IN {0})"), of(VARCHAR, scope));
            case 7 ->
                Sql.of(
                        "CAST(EXTRACT(" + dice.pick("YEAR", "MONTH", "DAY") + " FROM {0}) AS INTEGER)",
                        of(dice.pick(DATE, TIMESTAMP), scope));
            case 8 -> Sql.of("({0} - {1})", leaf(DATE, scope), leaf(DATE, scope));
            case 9 -> Sql.of("CASE {0} WHEN 1 THEN {1} WHEN 2 THEN 0 END", leaf(INTEGER, scope), of(INTEGER, scope));
            default -> Sql.of("CASE WHEN {0} THEN 1 ELSE 0 END", of(BOOLEAN, scope));
        };
    }

    private Sql string(Scope scope) {
        return switch (dice.below(4)) {
            case 0 -> Sql.of("({0} || {1})", of(VARCHAR, scope), leaf(VARCHAR, scope));
            case 1 -> Sql.of("CAST({0} AS VARCHAR)", leaf(dice.pick(INTEGER, INTEGER, BIGINT, DATE), scope));
            default ->
                Sql.of(
                        dice.pick(
                                "SUBSTRING({0} FROM 1 FOR 1)",
                                "SUBSTRING({0} FROM 2)",
                                "TRIM({0})",
                                "LEFT({0}, 1)",
                                "CONCAT({0}, 'b')",
                                "REPLACE({0}, 'a', 'b')",
                                "CAST({0} AS VARCHAR(1))"),
                        of(VARCHAR, scope));
        };
    }

    private Sql date(Scope scope) {
        return switch (dice.below(4)) {
            case 0 -> Sql.of("CAST({0} AS DATE)", of(TIMESTAMP, scope));
            case 1 -> Sql.of("CAST(DATE_TRUNC('" + dice.pick("month", "year") + "', {0}) AS DATE)", of(DATE, scope));
            default -> {
                String moved = dice.pick("{0} + 1", "{0} - 31", "CAST({0} + INTERVAL '1' MONTH AS DATE)");
                yield Sql.of("CASE WHEN " + NEAR_DATE + " THEN " + moved + " END", leaf(DATE, scope));
            }
        };
    }

    private Sql timestamp(Scope scope) {
        return switch (dice.below(3)) {
            case 0 -> Sql.of("CAST({0} AS TIMESTAMP)", of(DATE, scope));
            case 1 ->
                Sql.of("DATE_TRUNC('" + dice.pick("hour", "day", "month", "year") + "', {0})", of(TIMESTAMP, scope));
            default -> {
                String moved = dice.pick("{0} + INTERVAL '12' HOUR", "{0} - INTERVAL '1' MONTH");
                yield Sql.of("CASE WHEN " + NEAR_DATE + " THEN " + moved + " END", leaf(TIMESTAMP, scope));
            }
        };
    }

    private static String text(Field field) {
        return field.sql().forReckon();
    }
}
