package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.error.ReckonException;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** A LIKE pattern. Unlike a regular expression, it takes at most quadratic time however many {@code %} it has. */
final class Wildcards {
    private static final int ANY_STRING = -1;
    private static final int ANY_CHARACTER = -2;

    private final boolean caseSensitive;
    private final int[] symbols;

    /** An empty {@code escape} is none. */
    Wildcards(String pattern, String escape, boolean caseSensitive) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new ReckonException("The escape of LIKE must be one character, not '" + escape + "'");
        }
        this.caseSensitive = caseSensitive;
        IntStream.Builder parsed = IntStream.builder();
        for (PrimitiveIterator.OfInt rest = pattern.codePoints().iterator(); rest.hasNext(); ) {
            int character = rest.nextInt();
            if (escape.isEmpty() || character != escape.codePointAt(0)) {
                parsed.add(character == '%' ? ANY_STRING : character == '_' ? ANY_CHARACTER : fold(character));
            } else if (rest.hasNext()) {
                parsed.add(fold(rest.nextInt()));
            } else {
                throw new ReckonException("A LIKE pattern cannot end with its escape character");
            }
        }
        this.symbols = parsed.build().toArray();
    }

    boolean matches(String text) {
        int symbol = 0;
        int at = 0;
        int afterPercent = -1;
        int percentEnd = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            if (symbol < symbols.length && symbols[symbol] == ANY_STRING) {
                afterPercent = ++symbol;
                percentEnd = at;
            } else if (symbol < symbols.length
                    && (symbols[symbol] == ANY_CHARACTER || symbols[symbol] == fold(character))) {
                symbol++;
                at += Character.charCount(character);
            } else if (afterPercent >= 0) {
                // The last % takes one more character. No earlier one ever needs to.
                percentEnd += Character.charCount(text.codePointAt(percentEnd));
                at = percentEnd;
                symbol = afterPercent;
            } else {
                return false;
            }
        }
        while (symbol < symbols.length && symbols[symbol] == ANY_STRING) {
            symbol++;
        }
        return symbol == symbols.length;
    }

    private int fold(int character) {
        return caseSensitive ? character : Character.toLowerCase(character);
    }
}
