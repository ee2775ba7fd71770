package dev.autoload.format.tabular;

import dev.autoload.type.TextMarkers;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Describes what a cell looks like, for telling names and notes from data. Looser than a column's type: {@code $5},
 * {@code 007} and {@code 9:30} load as text, yet nobody names a column so.
 */
public enum CellKind {
    /** The cell is empty, or has a mark for a missing value. */
    MISSING,
    NUMBER,
    /** The cell is a date, a time, or both. */
    MOMENT,
    BOOLEAN,
    TEXT;

    private static final int LONGEST_VALUE = 64;
    /** Spares the commonest moments the regex. */
    private static final String ISO = "0000-00-00 00:00:00";

    private static final int ISO_DATE_LENGTH = 10;
    private static final Set<String> MISSING_MARKS =
            Set.of("\\n", "null", "na", "n/a", "#n/a", "nan", "-", "--", ".", "..", "?");
    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    private static final String DAY = "\\d{1,2}(?:st|nd|rd|th)?";
    private static final String DATE = "(?:[a-z]{3,9},? )?(?:\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}|" + DAY + "[-/ ]?"
            + MONTH + "[-/ ,]{0,2}\\d{2,4}|" + MONTH + "[- ]" + DAY + "[-, ]{1,2}\\d{2,4})";
    private static final String TIME =
            "\\d{1,2}:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern MOMENTS =
            Pattern.compile(DATE + "(?:(?:t|,? )" + TIME + ")?|" + TIME, Pattern.CASE_INSENSITIVE);

    public static CellKind of(String cell) {
        String text = cell.strip();
        if (text.isEmpty() || (text.length() <= 4 && MISSING_MARKS.contains(text.toLowerCase(Locale.ROOT)))) {
            return MISSING;
        }
        if (text.length() > LONGEST_VALUE) {
            return TEXT;
        }
        if (text.startsWith("#") && isSpreadsheetError(text)) {
            return MISSING;
        }
        if (isNumber(text)) {
            return NUMBER;
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return BOOLEAN;
        }
        // The shortest moment, 1:30, has three digits.
        return isPlainIso(text) || (digitsIn(text) >= 3 && MOMENTS.matcher(text).matches()) ? MOMENT : TEXT;
    }

    private static boolean isSpreadsheetError(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        return TextMarkers.isSpreadsheetError(utf8, 0, utf8.length);
    }

    private static boolean isPlainIso(String text) {
        if (text.length() != ISO_DATE_LENGTH && text.length() != ISO.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (ISO.charAt(i) == '0' ? !isDigit(text, i) : text.charAt(i) != ISO.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    public boolean isTyped() {
        return this != MISSING && this != TEXT;
    }

    private static int digitsIn(String text) {
        int digits = 0;
        for (int i = 0; i < text.length(); i++) {
            digits += isDigit(text, i) ? 1 : 0;
        }
        return digits;
    }

    private static boolean isNumber(String text) {
        int at = 0;
        while (at < 3 && at < text.length() && isAffix(text.charAt(at), "+-(.")) {
            at++;
        }
        if (!isDigit(text, at)) {
            return false;
        }
        at = afterDigits(text, at);
        while (isMark(text, at, ".,' \u00A0\u202F") && isDigit(text, at + 1)) {
            int end = afterDigits(text, at + 1);
            boolean thousands = end - at == 4;
            if (!thousands && !isMark(text, at, ".,")) {
                return false;
            }
            at = end;
            if (!thousands) {
                break;
            }
        }
        if (isMark(text, at, "eE")) {
            int exponent = isMark(text, at + 1, "+-") ? at + 2 : at + 1;
            at = isDigit(text, exponent) ? afterDigits(text, exponent) : at;
        }
        while (at < text.length() && isAffix(text.charAt(at), "%) ")) {
            at++;
        }
        return at == text.length();
    }

    private static boolean isAffix(char c, String others) {
        return others.indexOf(c) >= 0 || Character.getType(c) == Character.CURRENCY_SYMBOL;
    }

    private static boolean isMark(String text, int at, String marks) {
        return at < text.length() && marks.indexOf(text.charAt(at)) >= 0;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (isDigit(text, at)) {
            at++;
        }
        return at;
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }
}
