package dev.autoload.target.sql;

import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Checks the values of columns that hold numbers or booleans. Each returns what to send. */
final class NumberChecks {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,4})?");
    private static final Pattern PADDED = Pattern.compile("[+-]?0\\d.*");
    private static final String ROUNDS = "would round the value";
    private static final int FLOAT_DIGITS = 6;
    private static final int DOUBLE_DIGITS = 15;

    private NumberChecks() {}

    static String number(Object value, SqlType column) throws Misfit {
        if (value instanceof Number number
                && !(value instanceof BigDecimal)
                && !Double.isFinite(number.doubleValue())) {
            Misfit.when(column.has(Trait.NO_NAN) || column.isExactNumber(), "cannot hold NaN or infinity");
            return SqlText.of(value);
        }
        BigDecimal number = decimalOf(value, column).stripTrailingZeros();
        check(number, column);
        if (column.isExactNumber()) {
            return number.toPlainString();
        }
        Misfit.when(!survivesAsFraction(number, column), ROUNDS);
        return number.toString();
    }

    private static BigDecimal decimalOf(Object value, SqlType column) throws Misfit {
        if (value instanceof Number) {
            return value instanceof BigDecimal number ? number : new BigDecimal(SqlText.of(value));
        }
        String text = ColumnValue.textOf(value);
        boolean isTrue = text.equalsIgnoreCase("true");
        if ((isTrue || text.equalsIgnoreCase("false")) && (value instanceof Boolean || column.kind() == Kind.BOOLEAN)) {
            return isTrue ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (!NUMBER.matcher(text).matches()) {
            throw Misfit.otherKind();
        }
        Misfit.when(PADDED.matcher(text).matches(), "would drop the value's leading zeros");
        return new BigDecimal(text);
    }

    /** Checks the number's sign, and its digits against the column's size. */
    static void check(BigDecimal number, SqlType column) throws Misfit {
        Misfit.when(number.signum() < 0 && column.has(Trait.UNSIGNED), "takes no negative number");
        boolean countsBits = column.kind() == Kind.WHOLE || column.kind() == Kind.BOOLEAN;
        if (number.signum() == 0 || (!countsBits && column.size() == SqlType.ANY)) {
            return;
        }
        Misfit.when(
                number.scale() > column.scale() && number.stripTrailingZeros().scale() > column.scale(), ROUNDS);
        long digits = (long) number.precision() - number.scale();
        boolean fits = countsBits
                ? digits <= column.size()
                        && number.toBigInteger().bitLength() <= column.size() - (column.has(Trait.UNSIGNED) ? 0 : 1)
                : digits <= column.size() - column.scale();
        Misfit.when(!fits, "is too small for the value");
    }

    /** Tells whether a float or a double gives the number back. A sized column is read with its declared decimals. */
    private static boolean survivesAsFraction(BigDecimal number, SqlType column) {
        boolean isFloat = column.kind() == Kind.FLOAT;
        Number near = isFloat ? (Number) number.floatValue() : (Number) number.doubleValue();
        if (!Double.isFinite(near.doubleValue())) {
            return false;
        }
        if (column.size() != SqlType.ANY) {
            BigDecimal shown = new BigDecimal(near.doubleValue()).setScale(column.scale(), RoundingMode.HALF_EVEN);
            // An expression in a merge cuts a number with more whole digits than these.
            return shown.compareTo(number) == 0 && number.precision() - Math.min(number.scale(), 0) <= DOUBLE_DIGITS;
        }
        return (!column.has(Trait.SIX_DIGITS) || number.precision() <= FLOAT_DIGITS)
                && (new BigDecimal(SqlText.of(near)).compareTo(number) == 0
                        || new BigDecimal(near.doubleValue()).compareTo(number) == 0);
    }

    /** Checks that the text is a four-digit year in range, since the database would add a century to a shorter one. */
    static String year(String text) throws Misfit {
        Misfit.when(
                !text.matches("\\d{4}") || Integer.parseInt(text) < 1901 || Integer.parseInt(text) > 2155,
                "takes only the years 1901 to 2155");
        return text;
    }
}
