package dev.autoload.type;

import dev.autoload.io.Recent;
import java.text.Normalizer;
import java.util.Locale;

/** How the names of files and source columns become names of tables and columns. */
public final class Names {
    private static final Recent<String> SNAKE_CASE = new Recent<>(Names::toSnakeCase);
    private static final Recent<String> LOOSE_KEYS =
            new Recent<>(name -> snakeCase(name.toUpperCase(Locale.ROOT)).replace("_", ""));

    private Names() {}

    /**
     * Lower snake_case: camelCase is split, and each run of characters other than letters and digits becomes one
     * {@code _}, except at the ends. Empty when the name holds no letter or digit.
     */
    public static String snakeCase(String name) {
        return SNAKE_CASE.of(name);
    }

    private static String toSnakeCase(String name) {
        int[] points =
                Normalizer.normalize(name, Normalizer.Form.NFC).codePoints().toArray();
        StringBuilder out = new StringBuilder();
        boolean gap = false;
        for (int i = 0; i < points.length; i++) {
            boolean continuesWord = !gap && !out.isEmpty();
            if (!Character.isLetterOrDigit(points[i]) && !(continuesWord && isMark(points[i]))) {
                gap = true;
                continue;
            }
            if (!out.isEmpty() && (gap || startsWord(points, i))) {
                out.append('_');
            }
            out.appendCodePoint(Character.toLowerCase(points[i]));
            gap = false;
        }
        return out.toString();
    }

    /** Equal for names that differ only in case, spacing or punctuation. */
    public static String looseKey(String name) {
        return LOOSE_KEYS.of(name);
    }

    // Indic and Thai scripts write their vowels as marks, which belong to the word.
    private static boolean isMark(int point) {
        int type = Character.getType(point);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean startsWord(int[] points, int i) {
        if (!Character.isUpperCase(points[i])) {
            return false;
        }
        if (Character.isLowerCase(points[i - 1])) {
            return true;
        }
        // HTTPServer and line2Total split before their last capital; the plural of IDs is no word.
        boolean pluralOfInitials = isLower(points, i + 1) && points[i + 1] == 's' && !isLower(points, i + 2);
        return isLower(points, i + 1) && !pluralOfInitials;
    }

    private static boolean isLower(int[] points, int i) {
        return i < points.length && Character.isLowerCase(points[i]);
    }
}
