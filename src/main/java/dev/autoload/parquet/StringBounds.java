package dev.autoload.parquet;

import org.jspecify.annotations.Nullable;

/** Finds short strings that still bound a long one in UTF-8 order, which is the order of code points. */
final class StringBounds {
    private StringBounds() {}

    /** Returns the first code points, or all when there are no more. */
    static String below(String text, int codePoints) {
        return text.codePointCount(0, text.length()) <= codePoints
                ? text
                : text.substring(0, text.offsetByCodePoints(0, codePoints));
    }

    /** Returns the text if it is short enough, or else a string above all that start alike, or null if none is. */
    static @Nullable String above(String text, int codePoints) {
        String prefix = below(text, codePoints);
        if (prefix.length() == text.length()) {
            return text;
        }
        for (int end = prefix.length(); end > 0; end = prefix.offsetByCodePoints(end, -1)) {
            int last = prefix.codePointBefore(end);
            if (last < Character.MAX_CODE_POINT) {
                int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
                return prefix.substring(0, end - Character.charCount(last)) + Character.toString(next);
            }
        }
        return null;
    }
}
