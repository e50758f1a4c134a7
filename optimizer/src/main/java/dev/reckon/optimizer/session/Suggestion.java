package dev.reckon.optimizer.session;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;

/** Finds what a user most likely meant by a word that is not known. */
public final class Suggestion {
    private Suggestion() {}

    /** A sentence with a leading space that names the nearest candidate, or nothing when there are none. */
    public static String didYouMean(String word, Collection<String> candidates) {
        JaroWinklerSimilarity similarity = new JaroWinklerSimilarity();
        String lowered = word.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .max(Comparator.comparingDouble(
                        candidate -> similarity.apply(lowered, candidate.toLowerCase(Locale.ROOT))))
                .map(nearest -> " Did you mean '" + nearest + "'?")
                .orElse("");
    }
}
