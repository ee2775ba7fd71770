package dev.autoload.format.tabular;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Cuts a cell into words. */
final class Phrases {
    private Phrases() {}

    /** Returns the runs of letters and digits, in lower case. */
    static List<String> words(String cell) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= cell.length(); at++) {
            if (at == cell.length() || !isPartOfWord(cell.charAt(at))) {
                if (at > start) {
                    words.add(cell.substring(start, at).toLowerCase(Locale.ROOT));
                }
                start = at + 1;
            }
        }
        return words;
    }

    private static boolean isPartOfWord(char c) {
        return Character.isLetterOrDigit(c) || Character.getType(c) == Character.NON_SPACING_MARK;
    }
}
