package dev.autoload.io;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running the text of a CSV field as a formula. */
public final class SpreadsheetText {
    // Spreadsheets in East Asian locales take the full-width forms for the same signs.
    private static final String FORMULA_SIGNS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";
    // A signed number in any locale's spelling, or the bare dashes that often stand for no value.
    private static final Pattern HARMLESS =
            Pattern.compile("(?:[+-][0-9.,]*+(?:(?<=[0-9.])[eE][+-]?[0-9]++)?%?|-++) *+");

    private SpreadsheetText() {}

    /**
     * Puts an apostrophe before a formula: {@code =2+3} becomes {@code '=2+3}. A formula that already follows
     * apostrophes gets one more, so that a replay can tell the two apart. Other text, such as {@code -5} or
     * {@code 'tis}, is returned as it is.
     */
    public static String inert(String text) {
        return isFormulaAfterApostrophes(text) ? "'" + text : text;
    }

    private static boolean isFormulaAfterApostrophes(String text) {
        int at = 0;
        while (at < text.length() && text.charAt(at) == '\'') {
            at++;
        }
        // Some spreadsheets trim a field before they look at it.
        while (at < text.length() && (text.charAt(at) <= ' ' || Character.isSpaceChar(text.charAt(at)))) {
            at++;
        }
        return at < text.length()
                && FORMULA_SIGNS.indexOf(text.charAt(at)) >= 0
                && !HARMLESS.matcher(text).region(at, text.length()).matches();
    }
}
