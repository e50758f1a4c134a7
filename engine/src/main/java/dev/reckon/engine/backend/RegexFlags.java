package dev.reckon.engine.backend;

import dev.reckon.engine.error.ReckonException;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.util.NlsString;

/**
 * The flags of PostgreSQL's {@code regexp_replace}.
 *
 * @param prefix what sets them at the start of a regular expression, for both Java and RE2
 * @param global whether every match is replaced, and not just the first
 */
public record RegexFlags(String prefix, boolean global) {
    private static final int OPERAND = 3;
    private static final Pattern BY_LINES = Pattern.compile("(\\(\\?[a-z]*\\))*\\(\\?[a-z]*m");

    /** Those of a call, of which a later one wins. */
    public static RegexFlags of(RexCall call) {
        String letters = lettersOf(call);
        boolean anyCase = false;
        boolean byLines = false;
        for (int i = 0; i < letters.length(); i++) {
            char letter = letters.charAt(i);
            switch (letter) {
                case 'i', 'c' -> anyCase = letter == 'i';
                case 'm', 'n', 's' -> byLines = letter != 's';
                case 'g' -> {}
                default ->
                    throw new ReckonException(
                            "regexp_replace has no flag '" + letter + "'. It has g, i, c, m, n and s.");
            }
        }
        return new RegexFlags((anyCase ? "(?i)" : "") + (byLines ? "(?m)" : ""), letters.contains("g"));
    }

    /** Whether an expression starts with the flag m. As in PostgreSQL, a dot matches a line break unless it does. */
    public static boolean isByLines(String regex) {
        return BY_LINES.matcher(regex).lookingAt();
    }

    private static String lettersOf(RexCall call) {
        if (call.operands.size() <= OPERAND) {
            return "";
        }
        if (call.operands.get(OPERAND) instanceof RexLiteral literal
                && literal.getValue() instanceof NlsString letters) {
            return letters.getValue();
        }
        throw new ReckonException("The flags of regexp_replace must be a string literal");
    }
}
