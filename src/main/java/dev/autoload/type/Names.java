package dev.autoload.type;

import dev.autoload.io.Recent;
import java.text.Normalizer;
import java.util.Locale;

/** Tells how the names of files and source columns become names of tables and columns. */
public final class Names {
    private static final Recent<String> SNAKE_CASE = new Recent<>(Names::toSnakeCase);
    private static final Recent<String> LOOSE_KEYS = new Recent<>(Names::toLooseKey);
    private static final String MEANINGFUL_PUNCTUATION = "%\u2030#&";
    private static final String MEANINGLESS_SYMBOLS = "|\u00A6\uFFFD";

    private Names() {}

    /**
     * Returns the name in lower snake_case. CamelCase is split, and each run of characters other than letters and
     * digits becomes one {@code _}, except at the ends. The result is empty when the name holds no letter or digit.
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

    /**
     * Returns a key that is equal for names that differ only in case, spacing or plain punctuation. Signs count, so
     * {@code margin %} is not {@code margin $}, and so does the grouping of digits: {@code Q1.11} is not {@code Q11.1}.
     */
    public static String looseKey(String name) {
        return LOOSE_KEYS.of(name);
    }

    /** Returns a key that is equal for names with the same letters and digits, whatever stands between them. */
    public static String bareKey(String name) {
        return snakeCase(name.toUpperCase(Locale.ROOT)).replace("_", "");
    }

    /** Returns whether the name has a sign that {@link #looseKey} keeps and {@link #snakeCase} drops. */
    public static boolean hasSigns(String name) {
        return looseKey(name).codePoints().anyMatch(point -> point == '-' || isSign(point));
    }

    private static String toLooseKey(String name) {
        int[] points = Normalizer.normalize(name.strip(), Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .codePoints()
                .toArray();
        StringBuilder key = new StringBuilder();
        int last = ' ';
        boolean gap = true;
        for (int i = 0; i < points.length; i++) {
            int point = isMinus(points, i) ? '-' : points[i];
            if (!Character.isLetterOrDigit(point) && !isSign(point) && !isMinus(points, i) && (gap || !isMark(point))) {
                gap = true;
                continue;
            }
            if (gap && Character.isDigit(last) && Character.isDigit(point)) {
                key.append('_');
            }
            key.appendCodePoint(Character.toLowerCase(point));
            last = point;
            gap = false;
        }
        return key.toString();
    }

    private static boolean isSign(int point) {
        int type = Character.getType(point);
        boolean symbol =
                type == Character.CURRENCY_SYMBOL || type == Character.MATH_SYMBOL || type == Character.OTHER_SYMBOL;
        return symbol ? MEANINGLESS_SYMBOLS.indexOf(point) < 0 : MEANINGFUL_PUNCTUATION.indexOf(point) >= 0;
    }

    /** A dash is a sign where it starts a number or ends a word, as in {@code lag -1} and {@code Rh-}. */
    private static boolean isMinus(int[] points, int i) {
        if (points[i] != '-' && points[i] != '\u2212') {
            return false;
        }
        int before = i == 0 ? ' ' : points[i - 1];
        int after = i + 1 == points.length ? ')' : points[i + 1];
        return Character.isLetterOrDigit(before) ? after == ')' : Character.isDigit(after);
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
