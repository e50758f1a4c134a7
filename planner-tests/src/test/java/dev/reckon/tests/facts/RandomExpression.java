package dev.reckon.tests.facts;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes expressions over a table with a column of every type, whose values and constants sit on each other's edges. */
final class RandomExpression {
    static final String COLUMNS =
            "id INTEGER, i INTEGER, b BIGINT, d DECIMAL(9, 2), w DECIMAL(25, 3), f DOUBLE, r REAL,"
                    + " s VARCHAR, day DATE, ts TIMESTAMP, flag BOOLEAN";

    private static final String LONG_PREFIX = "shelf".repeat(30);
    private static final List<String> INTEGERS = List.of("-7", "-1", "0", "1", "2", "3", "12", "2020");
    private static final List<String> DECIMALS = List.of("-2.5", "-0.01", "0.00", "0.10", "1.50", "2.00", "2.5");
    private static final List<String> FLOATS =
            List.of("-Infinity", "-2.5", "-0.0", "0.0", "0.1", "2.0", "Infinity", "NaN");
    private static final List<String> STRINGS = List.of(
            "", "12", "A_c", "a", "a ", "ab", "abc", LONG_PREFIX + "a", LONG_PREFIX + "t", "é", "\uFFEE", "😀x");
    private static final List<String> DAYS =
            List.of("1500-03-01", "1969-12-31", "2020-01-30", "2020-01-31", "2020-02-29", "2020-12-31", "2021-01-01");
    private static final List<String> TIMES = List.of("00:00:00", "06:15:00", "23:59:59.999999");

    private final Random random;

    RandomExpression(long seed) {
        this.random = new Random(seed);
    }

    /** Rows in which each column takes up to {@code spread} neighbouring values, NULL among them. */
    String rows(int firstId, int count, int spread) {
        long seed = random.nextLong();

        return IntStream.range(firstId, firstId + count)
                .mapToObj(id -> row(id, new Random(seed), spread))
                .collect(Collectors.joining(", "));
    }

    private String row(int id, Random centres, int spread) {
        List<String> moments = DAYS.stream()
                .flatMap(day -> TIMES.stream().map(time -> day + " " + time))
                .toList();
        List<String> longs = List.of("-9223372036854775808", "-1", "0", "2", "9007199254740993", "9223372036854775807");
        return List.of(INTEGERS, longs, DECIMALS, DECIMALS, FLOATS, FLOATS, STRINGS, DAYS, moments, List.of("f", "t"))
                .stream()
                .map(values -> {
                    int at = (centres.nextInt(values.size() + 1) + random.nextInt(spread)) % (values.size() + 1);
                    return at == values.size() ? "NULL" : "'" + values.get(at) + "'";
                })
                .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
    }

    String any(int depth) {
        return switch (random.nextInt(8)) {
            case 0 -> integer(depth);
            case 1 -> number(depth);
            case 2 -> string(depth);
            case 3 -> moment(depth);
            default -> condition(depth);
        };
    }

    String condition(int depth) {
        int below = Math.max(0, depth - 1);
        return switch (random.nextInt(depth > 0 ? 19 : 13)) {
            case 0, 1 -> number(below) + comparison() + numberConstant();
            case 2 -> number(below) + comparison() + number(below);
            case 3 -> integer(below) + comparison() + pick(INTEGERS);
            case 4 -> string(below) + comparison() + (oneIn(4) ? string(below) : quoted(STRINGS));
            case 5, 6 -> moment(below) + comparison() + (oneIn(4) ? moment(below) : momentConstant());
            case 7 -> string(below) + pick(" LIKE ", " NOT LIKE ") + pattern();
            case 8 -> in(number(below), oneIn(2) ? INTEGERS : DECIMALS);
            case 9 ->
                in(string(below), STRINGS.stream().map(text -> "'" + text + "'").toList());
            case 10 -> pick(number(below), string(below), moment(below)) + pick(" IS NULL", " IS NOT NULL");
            case 11 -> number(below) + pick(" BETWEEN ", " NOT BETWEEN ") + pick(DECIMALS) + " AND " + pick(INTEGERS);
            case 12 -> pick("flag", "flag = FALSE", "flag > FALSE", "NOT flag");
            case 13, 14, 15, 16 -> "(" + condition(below) + pick(" AND ", " OR ") + condition(below) + ")";
            case 17 -> "NOT (" + condition(below) + ")";
            default -> "((" + condition(below) + ")" + pick(" IS TRUE", " IS NOT TRUE", " IS FALSE", " IS NULL") + ")";
        };
    }

    private String in(String operand, List<String> constants) {
        return IntStream.range(0, 2 + random.nextInt(7))
                .mapToObj(_ -> oneIn(20) ? "NULL" : pick(constants))
                .collect(Collectors.joining(", ", operand + pick(" IN (", " NOT IN ("), ")"));
    }

    private String pattern() {
        return IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(_ -> pick("%", "%", "_", "a", "b", "c", "é", "x", "shelf", "!_"))
                .collect(Collectors.joining("", "'", "' ESCAPE '!'"));
    }

    private String integer(int depth) {
        int below = depth - 1;
        return switch (depth == 0 ? 0 : random.nextInt(11)) {
            case 1, 2 -> "(" + integer(below) + pick(" + ", " - ", " * ") + pick(pick(INTEGERS), integer(below)) + ")";
            case 3 -> "(" + integer(below) + pick(" / ", " % ") + pick("2", "-3", "i") + ")";
            case 4 -> pick("ABS(", "-(") + integer(below) + ")";
            case 5 -> "EXTRACT(" + pick("YEAR", "QUARTER", "MONTH", "DAY", "DOY") + " FROM " + moment(below) + ")";
            case 6 -> "EXTRACT(" + pick("HOUR", "MINUTE", "ISODOW") + " FROM ts)";
            case 7 -> "CHAR_LENGTH(" + string(below) + ")";
            case 8 -> "CAST(" + pick("d", "w", "b") + " AS INTEGER)";
            case 9 ->
                pick("BITAND(", "LEAST(", "GREATEST(", "COALESCE(") + integer(below) + ", " + pick("i", "3") + ")";
            case 10 -> choice(below, integer(below), pick(INTEGERS));
            default -> pick("i", "i", "i", "b");
        };
    }

    private String number(int depth) {
        int below = depth - 1;
        return switch (depth == 0 ? 0 : random.nextInt(8)) {
            case 1 -> integer(depth);
            case 2 -> "(" + pick("d", "w", "f", "i") + pick(" + ", " - ", " * ") + pick(DECIMALS) + ")";
            case 3 -> "CAST(" + pick("i", "d", "w") + pick(" AS DOUBLE)", " AS DECIMAL(12, 1))", " AS DECIMAL(30, 4))");
            case 4 -> choice(below, number(below), pick(DECIMALS));
            case 5 -> "ABS(" + pick("d", "f") + ")";
            default -> pick("i", "b", "d", "w", "f", "f", "r");
        };
    }

    private String numberConstant() {
        return pick(pick(INTEGERS), pick(DECIMALS), pick("0.1e0", "2.0e0", "9007199254740992e0", "1.505"));
    }

    private String string(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(8)) {
            case 1 -> pick("UPPER(", "LOWER(") + string(depth - 1) + ")";
            case 2 -> "SUBSTRING(" + string(depth - 1) + " FROM " + pick("0", "1", "2") + pick(")", " FOR 2)");
            case 3 -> "(" + string(depth - 1) + " || " + quoted(STRINGS) + ")";
            case 4 -> "CAST(" + pick("i", "day", "s") + pick(" AS VARCHAR)", " AS VARCHAR(2))");
            case 5 -> "COALESCE(s, " + quoted(STRINGS) + ")";
            default -> "s";
        };
    }

    private String moment(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 1 -> "CAST(" + moment(depth - 1) + pick(" AS DATE)", " AS TIMESTAMP)");
            case 2 ->
                "(" + moment(depth - 1) + pick(" + ", " - ") + "INTERVAL '1' " + pick("DAY", "MONTH", "YEAR") + ")";
            case 3 -> "FLOOR(" + moment(depth - 1) + " TO " + pick("YEAR", "QUARTER", "MONTH", "DAY") + ")";
            default -> pick("day", "ts");
        };
    }

    private String momentConstant() {
        return oneIn(2) ? "DATE " + quoted(DAYS) : "TIMESTAMP '" + pick(DAYS) + " " + pick(TIMES) + "'";
    }

    private String choice(int depth, String then, String otherwise) {
        return "CASE WHEN " + condition(depth) + " THEN " + then + pick(" ELSE " + otherwise, "") + " END";
    }

    private String comparison() {
        return pick(" = ", " <> ", " < ", " <= ", " > ", " >= ", " IS NOT DISTINCT FROM ");
    }

    private String quoted(List<String> texts) {
        return "'" + pick(texts) + "'";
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
