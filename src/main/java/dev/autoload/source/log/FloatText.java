package dev.autoload.source.log;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Locale;

/** Spells a floating-point number as a server does: with the fewest digits, and an exponent only outside a range. */
final class FloatText {
    private static final int DOUBLE_DIGITS = 15;
    private static final int FLOAT_DIGITS = 6;
    private static final int POSTGRES_LEAST_EXPONENT = -4;

    private FloatText() {}

    static String ofPostgres(double value) {
        return Double.isFinite(value) ? ofPostgres(NumberOutput.toString(value, true), DOUBLE_DIGITS) : "" + value;
    }

    static String ofPostgresReal(float value) {
        return Float.isFinite(value) ? ofPostgres(NumberOutput.toString(value, true), FLOAT_DIGITS) : "" + value;
    }

    private static String ofPostgres(String shortest, int digits) {
        BigDecimal number = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = exponentOf(number);
        if (shortest.equals("-0.0")) {
            return "-0";
        }
        return exponent >= POSTGRES_LEAST_EXPONENT && exponent < digits
                ? number.toPlainString()
                : String.format(Locale.ROOT, "%se%+03d", mantissaOf(number), exponent);
    }

    static String ofMariaDb(double value) {
        BigDecimal number = new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
        int exponent = exponentOf(number);
        return exponent >= -DOUBLE_DIGITS && (exponent < DOUBLE_DIGITS || number.scale() > 0)
                ? number.toPlainString()
                : mantissaOf(number) + "e" + exponent;
    }

    private static int exponentOf(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }

    private static String mantissaOf(BigDecimal number) {
        return number.movePointLeft(exponentOf(number)).stripTrailingZeros().toPlainString();
    }
}
