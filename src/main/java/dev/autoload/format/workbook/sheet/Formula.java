package dev.autoload.format.workbook.sheet;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says whether a cell's formula sums up other rows, and whether the stored value is its result. */
public record Formula(Summary summary, Result result) {
    /** Describes what the formula makes of the cells above it in its own column. */
    public enum Summary {
        NONE,
        /** It calls {@code SUM} or {@code SUBTOTAL}. */
        TOTAL,
        /** It calls another function, such as {@code AVERAGE}. */
        STATISTIC;

        private static final Pattern CALL =
                Pattern.compile("[=+]*([A-Z]+)\\((?:\\d+, ?)?([$A-Z0-9]+:[$A-Z0-9]+)\\)", Pattern.CASE_INSENSITIVE);

        /** Takes the formula as Excel spells it, and the place of its cell. */
        public static Summary of(String formula, long row, int column) {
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

    public enum Result {
        CALCULATED,
        /** No value is stored, or a zero that the formula cannot give. */
        MISSING,
        /** The result is a zero from a program that also stores zero for formulas that it has not calculated. */
        DOUBTFUL_ZERO
    }
}
