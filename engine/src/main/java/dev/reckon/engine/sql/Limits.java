package dev.reckon.engine.sql;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.List;
import java.util.Locale;

/** How large a statement may be. Past these sizes it is refused at once, before it can exhaust time or memory. */
public final class Limits {
    /** Characters in a statement. */
    public static final int CHARACTERS = 10_000_000;

    /** Words, literals and signs in a statement. */
    public static final int TOKENS = 1_000_000;

    /** Parentheses and CASE expressions inside one another. */
    public static final int NESTING = 500;

    /** Operators, joins or set operations in one chain, other than AND and OR. */
    public static final int CHAIN = 5_000;

    /** Joins in one FROM clause, unless all are inner joins of tables on qualified columns. */
    public static final int JOINS = 1_024;

    /** Tables read by a statement, with those of a WITH query counted at each use. */
    public static final int TABLES = 5_000;

    /** Operators in one expression, not counting those in parentheses. Parsing takes the square of this. */
    public static final int OPERATORS = 50_000;

    /** The columns of every join's result, added up. Only long chains of outer joins come near it. */
    public static final int JOINED_COLUMNS = 3_000_000;

    /** Terms beyond those written, where a function, a CASE or an alias repeats its operand. Each nesting doubles them. */
    public static final int REPEATED_TERMS = 200_000;

    /** Queries, with those of a WITH query counted at each use. */
    public static final int QUERIES = 50_000;

    /** Grouping sets of one GROUP BY, as in PostgreSQL. */
    public static final int GROUPING_SETS = 4_096;

    /** Up to three signs make one operator, as in {@code !~*}. */
    private static final int SIGNS_OF_A_CHAIN = 3 * CHAIN;

    private static final List<String> EXPRESSION_STARTS = List.of(",", "WHEN", "SELECT", "JOIN");

    private Limits() {}

    /** Checks what the tokens alone show. */
    static void check(SqlText text) {
        if (text.sql().length() > CHARACTERS) {
            throw text.start().error(beyond(CHARACTERS, "characters"));
        }

        Tokens tokens = new Tokens(text);
        int[] operators = new int[NESTING + 1];
        int[] chained = new int[NESTING + 1];
        int depth = 0;
        for (int count = 1; !tokens.atEnd(); count++) {
            Token token = tokens.next();
            if (token.is("(") || token.is("[") || token.is("CASE")) {
                if (++depth > NESTING) {
                    throw token.position().error(beyond(NESTING, "levels of nesting"));
                }
                operators[depth] = 0;
                chained[depth] = 0;
            } else if (token.is(")") || token.is("]") || token.is("END")) {
                depth = Math.max(0, depth - 1);
            } else if (EXPRESSION_STARTS.stream().anyMatch(token::is)) {
                operators[depth] = 0;
                chained[depth] = 0;
            } else if (isOperator(token)) {
                chained[depth] = token.is("AND") || token.is("OR") ? 0 : chained[depth] + 1;
                if (chained[depth] > SIGNS_OF_A_CHAIN) {
                    throw token.position().error(beyond(CHAIN, "operators in one chain"));
                }
                if (++operators[depth] > OPERATORS) {
                    throw token.position().error(beyond(OPERATORS, "operators in one expression"));
                }
            }

            if (count > TOKENS) {
                throw token.position().error(beyond(TOKENS, "words and signs"));
            }
        }
    }

    static ReckonException exceeded(int limit, String what) {
        return new ReckonException(beyond(limit, what));
    }

    private static boolean isOperator(Token token) {
        return token.kind() == Token.Kind.SIGN
                ? !token.is(".")
                : token.is("AND") || token.is("OR") || token.is("NOT") || token.is("IS");
    }

    private static String beyond(int limit, String what) {
        return String.format(Locale.ROOT, "The statement has more than %,d %s, which is the limit", limit, what);
    }
}
