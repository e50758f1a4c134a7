package dev.reckon.tests.fuzz;

import java.util.List;

/**
 * The types of columns, and their values as text. There are few ordinary values, so that joins and groups find matches.
 * Fractions are binary ones, whose sums are exact in any order.
 */
enum Type {
    INTEGER("INTEGER", "0|1|1|2|2|3|4|5", "-1|2147483647|-2147483648|2147483646"),
    BIGINT("BIGINT", "0|1|2|3|4", "-1|9223372036854775807|-9223372036854775808|2147483648|9007199254740993"),
    DECIMAL("DECIMAL(10, 2)", "0.00|1.00|1.50|2.00|2.25|3.00", "-0.25|99999999.75|-99999999.75"),
    DOUBLE("DOUBLE PRECISION", "0.0|1.0|1.5|2.0|3.0", "NaN|NaN|Infinity|-Infinity|-0.0|-2.5|4294967296.0"),
    VARCHAR("VARCHAR", "a|a|b|ab|abc|B", "|a | a|é|ｚ|😀|日本|it's|%|a_|a\\b|1"),
    DATE(
            "DATE",
            "2024-01-01|2024-01-31|2024-02-29|2023-12-31",
            "0001-01-01|9999-12-31|1582-10-10|1969-12-31|1970-01-01"),
    TIMESTAMP(
            "TIMESTAMP",
            "2024-01-01 00:00:00|2024-01-31 12:30:00|2024-02-29 00:00:00",
            "0001-01-01 00:00:00|9999-12-31 23:59:59.999999|1969-12-31 23:59:59.5|2024-01-01 00:00:00.000001"),
    BOOLEAN("BOOLEAN", "true|false", "true|false");

    /** Stands for NULL among the values of any type. */
    static final String NULL = "NULL";

    private final String sql;
    private final String ordinary;
    private final String extreme;

    Type(String sql, String ordinary, String extreme) {
        this.sql = sql;
        this.ordinary = ordinary;
        this.extreme = extreme;
    }

    /** Any type, and mostly the one that every table has. */
    static Type any(Dice dice) {
        return dice.oneIn(2) ? INTEGER : dice.pick(values());
    }

    String sql() {
        return sql;
    }

    String value(Dice dice, boolean isExtreme) {
        return dice.pick((isExtreme ? extreme : ordinary).split("\\|", -1));
    }

    /** The constants that a failing query tries in place of an expression. */
    List<String> plainLiterals() {
        return this == BOOLEAN ? List.of("TRUE", "FALSE") : List.of(literal(ordinary.split("\\|", -1)[1]));
    }

    String literal(String value) {
        if (value.equals(NULL)) {
            return "CAST(NULL AS " + sql + ")";
        }
        return switch (this) {
            case INTEGER, BIGINT, DECIMAL -> value.startsWith("-") ? "(" + value + ")" : value;
            case DOUBLE -> "CAST(" + quoted(value) + " AS " + sql + ")";
            case VARCHAR -> quoted(value);
            case DATE, TIMESTAMP -> sql + " " + quoted(value);
            case BOOLEAN -> value;
        };
    }

    /** Whether a value of another type can stand where one of this is wanted. */
    boolean takes(Type other) {
        return other == this
                || (this == BIGINT && other == INTEGER)
                || (this == DECIMAL && (other == INTEGER || other == BIGINT));
    }

    /** A type that this one is compared with, other than itself if there is one. */
    Type neighbour(Dice dice) {
        return switch (this) {
            case INTEGER -> dice.pick(BIGINT, DECIMAL, DOUBLE);
            case BIGINT -> dice.pick(INTEGER, DECIMAL);
            case DECIMAL, DOUBLE -> INTEGER;
            case DATE -> TIMESTAMP;
            case TIMESTAMP -> DATE;
            case VARCHAR, BOOLEAN -> this;
        };
    }

    static String quoted(String value) {
        return value.equals(NULL) ? NULL : "'" + value.replace("'", "''") + "'";
    }
}
