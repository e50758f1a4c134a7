package dev.reckon.engine.catalog.format;

import com.google.common.base.CharMatcher;

/** The white space around a cell's value, which the survey in Java and the reading in DuckDB must agree on. */
final class Padding {
    private static final String CHARACTERS = " \t\n\013\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005"
            + "\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

    private static final CharMatcher MATCHER = CharMatcher.anyOf(CHARACTERS).precomputed();
    private static final CharMatcher BEYOND_SPACES = MATCHER.and(CharMatcher.isNot(' '));

    private Padding() {}

    static String strip(String cell) {
        return MATCHER.trimFrom(cell);
    }

    static boolean isAll(String cell) {
        return MATCHER.matchesAllOf(cell);
    }

    static boolean isMoreThanSpaces(String cell) {
        return BEYOND_SPACES.matchesAnyOf(cell);
    }

    /** DuckDB's SQL for a cell without it. Trimming only spaces is much quicker. */
    static String stripInSql(String cell, boolean moreThanSpaces) {
        return moreThanSpaces ? "trim(%s, '%s')".formatted(cell, CHARACTERS) : "trim(" + cell + ")";
    }

    /** DuckDB's SQL for whether a text has anything else. */
    static String isNotAllInSql(String text) {
        return "regexp_matches(%s, '[^%s]')".formatted(text, CHARACTERS);
    }
}
