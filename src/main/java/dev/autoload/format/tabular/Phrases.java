package dev.autoload.format.tabular;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cuts a cell into words. */
final class Phrases {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}\\p{Mn}]+");

    private Phrases() {}

    /** Returns the runs of letters and digits, in lower case. The caller may change the list. */
    static List<String> words(String cell) {
        return WORD.matcher(cell)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
