package dev.reckon.tests.fuzz;

import java.util.List;
import java.util.Set;

/**
 * What an expression can be built on: a column or, above a GROUP BY, a key or an aggregate.
 *
 * @param source the alias of its table
 * @param values all that it can hold but for NULL, row by row, if it is a stored column; else null
 */
record Field(Sql sql, Type type, String source, List<String> values) {
    private static final int SMALL = 100;

    static Field computed(Sql sql, Type type) {
        return new Field(sql, type, "", null);
    }

    static Field column(String source, String name, Type type, List<String> values) {
        return new Field(Sql.text(source + "." + name).as(type), type, source, values);
    }

    String name() {
        String text = sql.forReckon();
        return text.substring(text.indexOf('.') + 1);
    }

    /** Whether each value but NULL tells which row of the table it is from. */
    boolean isKey() {
        return values != null && type != Type.DOUBLE && Set.copyOf(values).size() == values.size();
    }

    /** Whether it is an integer that arithmetic cannot overflow on. */
    boolean isSmall() {
        return values != null
                && type == Type.INTEGER
                && values.stream().allMatch(value -> Math.abs(Long.parseLong(value)) < SMALL);
    }

    boolean isDivisor() {
        return isSmall() && !values.contains("0");
    }
}
