package dev.autoload.problem;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the word that a user probably meant. */
public final class Suggestions {
    private static final int MOST_LISTED = 12;

    private Suggestions() {}

    /** Returns a sentence, led by a space, that offers the nearest valid word or lists a few. It may be empty. */
    public static String offer(String given, Collection<String> valid) {
        boolean isWorthListing = !valid.isEmpty() && valid.size() <= MOST_LISTED;
        return offer(given, valid, isWorthListing ? " Choose from " + String.join(", ", valid) + "." : "");
    }

    /** Returns a sentence, led by a space, that offers the nearest valid word. If none is near, returns the other text. */
    public static String offer(String given, Collection<String> valid, String otherwise) {
        return nearest(given, valid)
                .map(word -> " Did you mean '" + word + "'?")
                .orElse(otherwise);
    }

    public static Optional<String> nearest(String given, Collection<String> valid) {
        String wanted = given.toLowerCase(Locale.ROOT);
        int tolerated = Math.max(1, (wanted.length() + 1) / 3);
        Optional<String> misspelt = valid.stream()
                .min(Comparator.comparingInt(word -> distance(wanted, word)))
                .filter(word -> distance(wanted, word) <= tolerated);
        return misspelt.or(() -> valid.stream()
                .filter(word ->
                        wanted.length() > 2 && word.toLowerCase(Locale.ROOT).contains(wanted))
                .min(Comparator.comparingInt(String::length)));
    }

    private static int distance(String wanted, String word) {
        String candidate = word.toLowerCase(Locale.ROOT);
        int edits = LevenshteinDistance.getDefaultInstance().apply(wanted, candidate);
        // Two swapped letters are one slip of the fingers, not two.
        boolean swapped = edits == 2
                && Arrays.equals(
                        wanted.chars().sorted().toArray(),
                        candidate.chars().sorted().toArray());
        return swapped ? 1 : edits;
    }
}
