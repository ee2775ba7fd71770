package dev.autoload.source.log;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** Spells a floating-point number as MariaDB does: with the fewest digits, and an exponent only outside a range. */
final class FloatText {
    private static final int DOUBLE_DIGITS = 15;

    private FloatText() {}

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
