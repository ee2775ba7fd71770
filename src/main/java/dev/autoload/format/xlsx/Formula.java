package dev.autoload.format.xlsx;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says whether a cell's formula sums up other rows, and whether the stored value is its result. */
record Formula(Summary summary, Result result) {
    /** Describes what the formula makes of the cells above it in its own column. */
    enum Summary {
        NONE,
        /** It calls {@code SUM} or {@code SUBTOTAL}. */
        TOTAL,
        /** It calls another function, such as {@code AVERAGE}. */
        STATISTIC;

        private static final Pattern CALL =
                Pattern.compile("[=+]*([A-Z]+)\\((?:\\d+, ?)?([$A-Z0-9]+:[$A-Z0-9]+)\\)", Pattern.CASE_INSENSITIVE);

        static Summary of(String formula, long row, int column) {
            if (!formula.endsWith(")")) {
                return NONE;
            }
            Matcher call = CALL.matcher(formula);
            Range range = call.matches() ? Range.parse(call.group(2)) : null;
            if (range == null || range.bottom() >= row || range.width() > 1 || range.from() != column) {
                return NONE;
            }
            return call.group(1).matches("(?i)sum|subtotal") ? TOTAL : STATISTIC;
        }
    }

    enum Result {
        CALCULATED,
        /** No value is stored, or a zero that the formula cannot give. */
        MISSING,
        /** The result is a zero from a program that also stores zero for formulas that it has not calculated. */
        DOUBTFUL_ZERO
    }
}
