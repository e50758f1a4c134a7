package dev.reckon.optimizer.session;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;

/** Finds what a user most likely meant by a word that is not known. */
public final class Suggestion {
    private Suggestion() {}

    /** A sentence with a leading space that names the nearest candidate, or nothing when none is near. */
    public static String didYouMean(String word, Collection<String> candidates) {
        JaroWinklerSimilarity similarity = new JaroWinklerSimilarity();
        String lowered = word.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .filter(candidate -> isNear(lowered, candidate.toLowerCase(Locale.ROOT)))
                .max(Comparator.comparingDouble(
                        candidate -> similarity.apply(lowered, candidate.toLowerCase(Locale.ROOT))))
                .map(nearest -> " Did you mean '" + nearest + "'?")
                .orElse("");
    }

    /** A slip of the fingers changes about one letter in three, and a name is often cut short, as to lose a prefix. */
    private static boolean isNear(String word, String candidate) {
        int shorter = Math.min(word.length(), candidate.length());
        boolean partOfTheOther = shorter >= 3 && (candidate.contains(word) || word.contains(candidate));
        return partOfTheOther
                || new DamerauLevenshteinDistance(Math.max(1, (shorter + 1) / 3)).apply(word, candidate) >= 0;
    }
}
