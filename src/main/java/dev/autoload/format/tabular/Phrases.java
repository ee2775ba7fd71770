package dev.autoload.format.tabular;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cuts a cell into words. */
final class Phrases {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}\\p{Mn}]+");

    private Phrases() {}

    /** Returns the words of a list that is parted by single spaces. */
    static Set<String> setOf(String list) {
        return Set.of(list.split(" ", -1));
    }

    /** Returns the runs of letters and digits, in lower case. The caller may change the list. */
    static List<String> words(String cell) {
        return WORD.matcher(cell)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
