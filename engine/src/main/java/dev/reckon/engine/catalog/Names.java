package dev.reckon.engine.catalog;

import dev.reckon.engine.text.Token;
import dev.reckon.optimizer.session.Suggestion;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** How the name that a user wrote finds a table or a column: exactly if it can, or else in any letter case. */
public final class Names {
    private Names() {}

    /** The known name that the written one means. */
    public static Optional<String> find(String written, Collection<String> known) {
        return known.contains(written)
                ? Optional.of(written)
                : known.stream().filter(written::equalsIgnoreCase).findFirst();
    }

    /** The known name that a token means, or an error at the token. */
    public static String resolve(String kind, Token written, Collection<String> known) {
        return find(written.text(), known)
                .orElseThrow(() -> written.position().error(unknown(kind, written.text(), known)));
    }

    /** The message for a name that means nothing, such as "Unknown table 'x'. Did you mean 'y'?". */
    public static String unknown(String kind, String written, Collection<String> known) {
        return "Unknown " + kind + " '" + written + "'." + Suggestion.didYouMean(written, known);
    }

    /** A key that is the same for names that differ only in letter case. */
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
