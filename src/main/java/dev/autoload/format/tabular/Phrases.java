package dev.autoload.format.tabular;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Cuts a cell into words. */
final class Phrases {

    private Phrases() {}

    /** Returns the words of a list that is parted by single spaces. */
    static Set<String> setOf(String list) {
        return Set.of(list.split(" ", -1));
    }

    /** Returns the runs of letters and digits, in lower case. The caller may change the list. */
    static List<String> words(String cell) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < cell.length()) {
            int start = at;
            while (at < cell.length() && isOfWord(cell.codePointAt(at))) {
                at += Character.charCount(cell.codePointAt(at));
            }
            if (at > start) {
                words.add(cell.substring(start, at).toLowerCase(Locale.ROOT));
            } else {
                at += Character.charCount(cell.codePointAt(at));
            }
        }
        return words;
    }

    private static boolean isOfWord(int codePoint) {
        return Character.isLetterOrDigit(codePoint) || Character.getType(codePoint) == Character.NON_SPACING_MARK;
    }

    /** Returns true only for a cell that has no letter, such as a number. It is quicker than finding the words. */
    static boolean hasOnlyDigitsAndSigns(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (cell.charAt(i) >= 'A') {
                return false;
            }
        }
        return true;
    }
}
