package dev.reckon.stats.linked.domain;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the names of columns and tables tell of references, whatever their letter case and separators. */
final class KeyNames {
    /** Endings that mark a key. Alone, they name a table's own key and say nothing of what it identifies. */
    private static final Set<String> MARKS =
            Set.of("id", "key", "sk", "pk", "fk", "code", "no", "nr", "num", "number", "uuid", "guid", "ref");

    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern WAREHOUSE_PREFIX = Pattern.compile("^(dim|tbl)(?=...)");
    private static final int LONGEST_TABLE_PREFIX = 4;

    /** How surely a column's name refers to a key, from worst to best. */
    enum Match {
        NONE,
        /** It has more before or after, as {@code OwnerUserId} for {@code users.Id}. */
        QUALIFIED,
        EXACT
    }

    private KeyNames() {}

    /** The short prefix that all of a table's columns share, as {@code l_} in {@code l_orderkey}, or nothing. */
    static String sharedPrefix(Collection<String> columns) {
        String first = columns.stream().findFirst().orElse("");
        String prefix = first.substring(0, first.indexOf('_') + 1);
        boolean shared = columns.size() > 1 && columns.stream().allMatch(column -> column.startsWith(prefix));
        return shared && prefix.length() <= LONGEST_TABLE_PREFIX + 1 ? prefix : "";
    }

    /** A name in lower case, with no separators. */
    static String stem(String name) {
        return SEPARATORS.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    static boolean looksLikeKey(String stem) {
        return MARKS.stream().anyMatch(stem::endsWith);
    }

    static boolean isBare(String stem) {
        return MARKS.contains(stem);
    }

    /** The stems by which other tables would name a column of a table's key. */
    static List<String> namesFor(String table, String keyStem) {
        String plural = WAREHOUSE_PREFIX.matcher(stem(table)).replaceFirst("");
        String singular = plural.replaceFirst("ies$", "y").replaceFirst("(?<=ss|us|x|ch|sh)es$|(?<!s)s$", "");
        return isBare(keyStem)
                ? List.of(singular + keyStem, plural + keyStem, singular)
                : List.of(keyStem, singular + "id");
    }

    static Match match(String stem, List<String> names) {
        if (names.contains(stem)) {
            return Match.EXACT;
        }
        // This runs for every pair of a column and a key in the catalog.
        for (String name : names) {
            if ((stem.endsWith(name) || stem.startsWith(name)) && looksLikeKey(name)) {
                return Match.QUALIFIED;
            }
        }
        return Match.NONE;
    }
}
