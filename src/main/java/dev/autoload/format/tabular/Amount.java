package dev.autoload.format.tabular;

import org.jspecify.annotations.Nullable;

/**
 * A cell's number, for checking sums before the column's type is known. It takes any marks, signs and currency symbols.
 * Only a spelling such as {@code 1,234} has two different readings.
 *
 * @param withPoint the value if the decimal mark is a point
 * @param withComma the value if it is a comma
 * @param decimals the digits after a mark that is surely the decimal one
 * @param digits those from the first that is not zero to the last that is not
 */
record Amount(double withPoint, double withComma, int decimals, int digits) {
    private static final String DECORATIONS = "+)%' \u00A0\u202F";

    /** Returns null when the cell is no number. */
    static @Nullable Amount of(String cell) {
        double whole = 0;
        int counted = 0;
        int digits = 0;
        int afterMark = 0;
        char mark = 0;
        boolean repeatsMark = false;
        boolean mixesMarks = false;
        boolean negative = false;
        boolean started = false;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c >= '0' && c <= '9') {
                whole = whole * 10 + (c - '0');
                counted += whole > 0 ? 1 : 0;
                digits = c == '0' ? digits : counted;
                afterMark++;
                started = true;
            } else if (c == '.' || c == ',') {
                if (mark != 0 && afterMark != 3) {
                    return null;
                }
                repeatsMark = c == mark;
                mixesMarks = mark != 0 && c != mark;
                mark = c;
                afterMark = 0;
            } else if ((c == '-' || c == '\u2212' || c == '(') && (!started || i == cell.length() - 1)) {
                negative = true;
            } else if ((c == 'e' || c == 'E') && started) {
                return withExponent(cell, digits);
            } else if (!isDecoration(c)) {
                return null;
            }
        }
        if (!started) {
            return null;
        }
        double integer = negative ? -whole : whole;
        if (mark == 0 || repeatsMark) {
            return new Amount(integer, integer, 0, digits);
        }
        double fraction = integer / Math.pow(10, afterMark);
        if (afterMark != 3 || mixesMarks || counted <= 3 || counted > 6) {
            return new Amount(fraction, fraction, afterMark, digits);
        }
        return mark == '.' ? new Amount(fraction, integer, 0, digits) : new Amount(integer, fraction, 0, digits);
    }

    private static boolean isDecoration(char c) {
        return DECORATIONS.indexOf(c) >= 0 || Character.getType(c) == Character.CURRENCY_SYMBOL;
    }

    private static @Nullable Amount withExponent(String cell, int digits) {
        try {
            double value = Double.parseDouble(cell.replace(',', '.'));
            return Double.isFinite(value) ? new Amount(value, value, 0, digits) : null;
        } catch (NumberFormatException other) {
            return null;
        }
    }

    boolean isZero() {
        return digits == 0;
    }

    /** Returns whether either reading is a whole number in this range. */
    boolean isBetween(long least, long most) {
        double larger = Math.max(withPoint, withComma);
        return decimals == 0 && larger >= least && larger <= most;
    }

    /** Returns the amount read as cents, which is how some trailers give a sum. */
    Amount inHundredths() {
        return new Amount(withPoint / 100, withComma / 100, decimals + 2, digits);
    }
}
