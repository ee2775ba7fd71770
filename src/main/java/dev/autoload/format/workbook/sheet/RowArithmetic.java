package dev.autoload.format.workbook.sheet;

import dev.autoload.type.ValueKind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a true zero from a stand-in, for formulas such as {@code (B2-C2)*1.2} that use only numbers, cells of their own
 * row and the four basic operations. What it calculates is never loaded.
 */
final class RowArithmetic {
    private static final int LONGEST_FORMULA = 200;
    private static final double ROUNDING_ERROR = 1e-12;
    private static final Pattern OPERAND = Pattern.compile("\\$?[A-Z]{1,3}\\$?\\d+|(\\d+(?:\\.\\d+)?)");

    private final String formula;
    private final long row;
    private final List<SheetCell> cells;
    private int at;
    private boolean understood = true;

    private RowArithmetic(String formula, long row, List<SheetCell> cells) {
        this.formula = formula;
        this.row = row;
        this.cells = cells;
    }

    /** Judges the zero that is stored as the result of a formula in the row with these cells. */
    static Formula.Result judgeZero(String formula, long row, List<SheetCell> cells) {
        if (formula.length() > LONGEST_FORMULA) {
            return Formula.Result.DOUBTFUL_ZERO;
        }
        RowArithmetic arithmetic = new RowArithmetic(formula.replace(" ", ""), row, cells);
        double value = arithmetic.sum();
        if (!arithmetic.understood || arithmetic.at < arithmetic.formula.length()) {
            return Formula.Result.DOUBTFUL_ZERO;
        }
        return value == 0 ? Formula.Result.CALCULATED : Formula.Result.MISSING;
    }

    private double sum() {
        double value = product();
        for (char sign = take("+-"); sign != 0; sign = take("+-")) {
            double term = sign == '+' ? product() : -product();
            // Excel too makes zero of a difference that is only a rounding error.
            value = Math.abs(value + term) < Math.abs(term) * ROUNDING_ERROR ? 0 : value + term;
        }
        return value;
    }

    private double product() {
        double value = factor();
        for (char operator = take("*/"); operator != 0; operator = take("*/")) {
            value = operator == '*' ? value * factor() : value / factor();
        }
        return value;
    }

    private double factor() {
        char prefix = take("+-(");
        if (prefix == '(') {
            double value = sum();
            understood &= take(")") != 0;
            return value;
        }
        if (prefix != 0) {
            return prefix == '-' ? -factor() : factor();
        }
        Matcher operand = OPERAND.matcher(formula).region(at, formula.length());
        if (!operand.lookingAt()) {
            return unknown();
        }
        at = operand.end();
        return operand.group(1) != null ? Double.parseDouble(operand.group()) : valueOf(operand.group());
    }

    private double valueOf(String reference) {
        Range place = Range.parse(reference);
        if (place == null || place.top() != row) {
            return unknown();
        }
        for (SheetCell cell : cells) {
            if (cell.column() == place.from()) {
                return cell.kind() == ValueKind.NUMBER ? Double.parseDouble(cell.text()) : unknown();
            }
        }
        return 0;
    }

    private double unknown() {
        understood = false;
        return 0;
    }

    /** Moves past the next character and returns it, if it is one of these; otherwise returns 0. */
    private char take(String characters) {
        return at < formula.length() && characters.indexOf(formula.charAt(at)) >= 0 ? formula.charAt(at++) : 0;
    }
}
