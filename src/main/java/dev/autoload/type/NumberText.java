package dev.autoload.type;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** Reads a number from UTF-8 under one decimal mark. It is reused, so that up to 18 digits cost no object. */
public final class NumberText {
    /** A spreadsheet keeps this many digits of a number that it shortens. A really round one seldom has so many. */
    public static final int KEPT_DIGITS = 6;

    /** Every decimal of this many digits comes back from a double. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int FLOAT_DIGITS = 6;
    private static final int LONG_DIGITS = 18;
    /** From this many digits on, spreadsheets write a whole number with an exponent. */
    private static final int SHORTENED_DIGITS = 12;

    private static final int LONGEST_TEXT = 400;
    private static final int LARGEST_EXACT_POWER = 22;
    private static final long LARGEST_EXACT_WHOLE = 1L << 53;
    private static final long[] LONG_POWERS = new long[LONG_DIGITS + 1];
    private static final double[] DOUBLE_POWERS = new double[LARGEST_EXACT_POWER + 1];

    static {
        LONG_POWERS[0] = 1;
        DOUBLE_POWERS[0] = 1;
        for (int i = 1; i < DOUBLE_POWERS.length; i++) {
            DOUBLE_POWERS[i] = DOUBLE_POWERS[i - 1] * 10;
            if (i < LONG_POWERS.length) {
                LONG_POWERS[i] = LONG_POWERS[i - 1] * 10;
            }
        }
    }

    private byte[] bytes = new byte[0];
    private int digitsStart;
    private int digitsEnd;
    private boolean negative;
    // The number is digits / 10^scale. With more than 18 significant digits, digits may have overflowed.
    private long digits;
    private int significant;
    private int scale;
    private long traits;
    private int groups;
    private boolean plainWhole;

    /** Returns false when the text, which must not be empty, is no number under this mark. */
    boolean parse(byte[] text, int start, int textEnd, char mark) {
        bytes = text;
        digits = 0;
        significant = 0;
        scale = 0;
        groups = 0;
        plainWhole = true;
        traits = text[start] == '+' ? Trait.PLUS_SIGN.bit : 0;
        digitsStart = start + (traits != 0 ? 1 : minusWidth(text, start, textEnd));
        // SAP and mainframes put the minus last.
        int end = digitsStart == start && text[textEnd - 1] == '-' ? textEnd - 1 : textEnd;
        negative = traits == 0 && (digitsStart > start || end < textEnd);
        int at = readDigits(digitsStart, end);
        int leading = at - digitsStart;
        if (leading > 1 && text[digitsStart] == '0') {
            traits |= Trait.LEADING_ZERO.bit;
        }
        digitsEnd = at;
        return end - start <= LONGEST_TEXT && (at == end ? leading > 0 : readRest(at, end, leading, mark));
    }

    /** Returns the width in bytes of a leading hyphen, typographic minus or en dash, or else 0. */
    static int minusWidth(byte[] text, int start, int end) {
        if (text[start] != (byte) 0xE2 || end - start < 3) {
            return text[start] == '-' ? 1 : 0;
        }
        int rest = (text[start + 1] & 0xFF) << 8 | (text[start + 2] & 0xFF);
        return rest == 0x8892 || rest == 0x8093 ? 3 : 0;
    }

    private boolean readRest(int from, int end, int leading, char mark) {
        int at = leading >= 1 && leading <= 3 && significant == leading ? readGroups(from, end, mark) : from;
        if (at < end && bytes[at] == mark) {
            int fractionEnd = readDigits(at + 1, end);
            scale = fractionEnd - at - 1;
            traits |= scale == 0 ? Trait.CODE.bit : Trait.FRACTION.bit;
            plainWhole = false;
            at = fractionEnd;
        }
        digitsEnd = at;
        if (leading == 0 && scale == 0) {
            return false;
        }
        return at == end || ((bytes[at] | 0x20) == 'e' && groups == 0 && readExponent(at + 1, end));
    }

    private int readDigits(int from, int end) {
        byte[] text = bytes;
        int at = from;
        while (significant == 0 && at < end && text[at] == '0') {
            at++;
        }
        int first = at;
        long value = digits;
        for (; at < end; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                break;
            }
            value = value * 10 + digit;
        }
        digits = value;
        significant += at - first;
        return at;
    }

    private int readGroups(int from, int end, char mark) {
        byte separator = bytes[from];
        int width = groupSeparatorWidth(from, end, mark);
        int at = from;
        boolean fitsOctets = digits <= 255;
        while (width > 0 && at + width + 3 <= end && bytes[at] == separator) {
            if (groupSeparatorWidth(at, end, mark) != width
                    || readDigits(at + width, at + width + 3) < at + width + 3) {
                return at;
            }
            fitsOctets &= digits % 1000 <= 255;
            at += width + 3;
            groups++;
        }
        if (groups > 0) {
            // 555 123 456 may be a telephone number, and 10.100.200.123 a network address.
            boolean address = separator == '.' && groups == 3 && fitsOctets;
            boolean spaced = separator != '.' && separator != ',' && separator != '\'';
            traits |= Trait.GROUPED.bit | (address || spaced ? Trait.GROUPED_LIKE_CODE.bit : 0);
        }
        return at;
    }

    private int groupSeparatorWidth(int at, int end, char mark) {
        int first = bytes[at] & 0xFF;
        if (first == ' ' || first == '\'' || first == (mark == '.' ? ',' : '.')) {
            return 1;
        }
        if (first == 0xC2 && at + 1 < end && bytes[at + 1] == (byte) 0xA0) {
            return 2;
        }
        // These are the narrow no-break space, the thin space and the typographic apostrophe.
        boolean punctuation = first == 0xE2 && at + 2 < end && bytes[at + 1] == (byte) 0x80;
        int last = punctuation ? bytes[at + 2] & 0xFF : 0;
        return last == 0xAF || last == 0x89 || last == 0x99 ? 3 : 0;
    }

    private boolean readExponent(int from, int end) {
        boolean signed = from < end && (bytes[from] == '-' || bytes[from] == '+');
        int first = signed ? from + 1 : from;
        if (first == end || end - first > 4) {
            return false;
        }
        int exponent = 0;
        for (int at = first; at < end; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return false;
            }
            exponent = exponent * 10 + bytes[at] - '0';
        }
        if (!signed && plainWhole) {
            traits |= Trait.CODE.bit;
        }
        scale -= bytes[from] == '-' ? -exponent : exponent;
        plainWhole = false;
        if (scale < 0 && (integerDigits() >= SHORTENED_DIGITS || significant == KEPT_DIGITS)) {
            traits |= Trait.SHORTENED.bit;
        }
        return true;
    }

    long traits() {
        return traits;
    }

    void divideByHundred() {
        scale += 2;
        plainWhole = false;
    }

    boolean isPlainWhole() {
        return plainWhole;
    }

    /** Returns whether it has no decimal mark and no exponent, and is so short that every inferred type keeps it. */
    boolean isShortWhole() {
        return plainWhole && significant <= DOUBLE_DIGITS;
    }

    /** Returns false only where the other decimal mark surely gives no other number. */
    boolean mayReadOtherwise() {
        return groups > 0 || scale == 3;
    }

    int integerDigits() {
        return significant == 0 ? 0 : Math.max(0, significant - scale);
    }

    /** Counts trailing zeros too. */
    int writtenFractionDigits() {
        return Math.max(0, scale);
    }

    int neededFractionDigits() {
        if (scale <= 0 || significant == 0) {
            return 0;
        }
        if (!isCompact()) {
            return Math.max(0, toBigDecimal().stripTrailingZeros().scale());
        }
        int needed = scale;
        for (long rest = digits; needed > 0 && rest % 10 == 0; rest /= 10) {
            needed--;
        }
        return needed;
    }

    boolean isStorable() {
        return significant + Math.abs(scale) <= DataType.Decimal.MAX_PRECISION
                || integerDigits() + neededFractionDigits() <= DataType.Decimal.MAX_PRECISION
                || fitsDouble();
    }

    public boolean fitsLong() {
        if (scale == 0 && isCompact()) {
            return true;
        }
        return neededFractionDigits() == 0
                && integerDigits() <= LONG_DIGITS + 1
                && (integerDigits() <= LONG_DIGITS
                        || toBigDecimal().toBigInteger().bitLength() < Long.SIZE);
    }

    /** The number must pass {@link #fitsLong}. */
    public long toLong() {
        return unscaled(0);
    }

    /** Returns whether the nearest double prints as this number again. */
    public boolean fitsDouble() {
        if (significant <= DOUBLE_DIGITS && Math.abs(scale) <= LARGEST_EXACT_POWER) {
            return true;
        }
        if (plainWhole) {
            return isCompact() && digits <= LARGEST_EXACT_WHOLE;
        }
        double nearest = toDouble();
        // Before version 19 Java printed some doubles with a digit too many, and files hold such text.
        return Double.isFinite(nearest)
                && (isPrintedAs(NumberOutput.toString(nearest, true)) || isPrintedAs(Double.toString(nearest)));
    }

    public boolean fitsFloat() {
        float nearest = (float) toDouble();
        return Float.isFinite(nearest)
                && ((significant <= FLOAT_DIGITS && Math.abs(scale) <= LARGEST_EXACT_POWER)
                        || isPrintedAs(NumberOutput.toString(nearest, true))
                        || isPrintedAs(Float.toString(nearest)));
    }

    /** Returns whether the text is this binary number printed to more places, as 0.10000000000000001 is of 0.1. */
    public boolean isLongPrintOf(double nearest) {
        return !plainWhole
                && Double.isFinite(nearest)
                && new BigDecimal(nearest).round(new MathContext(significant)).compareTo(toBigDecimal()) == 0;
    }

    private boolean isPrintedAs(String text) {
        return new BigDecimal(text).compareTo(toBigDecimal()) == 0;
    }

    public double toDouble() {
        double magnitude;
        if (!isCompact()) {
            magnitude = NumberInput.parseDouble(toBigDecimal().abs().toString(), true);
        } else if (digits <= LARGEST_EXACT_WHOLE && Math.abs(scale) <= LARGEST_EXACT_POWER) {
            // Both operands are exact, so the one rounding is the right one.
            magnitude = scale >= 0 ? digits / DOUBLE_POWERS[scale] : digits * DOUBLE_POWERS[-scale];
        } else {
            magnitude = NumberInput.parseDouble(digits + "E" + -scale, true);
        }
        return negative ? -magnitude : magnitude;
    }

    public boolean fits(DataType.Decimal type) {
        return integerDigits() <= type.precision() - type.scale()
                && (scale <= type.scale() || neededFractionDigits() <= type.scale());
    }

    /** Returns whether {@link #unscaled} surely has room for the number at this scale. */
    public boolean isShortAt(int targetScale) {
        return integerDigits() + targetScale <= LONG_DIGITS;
    }

    /** Returns the number times 10^targetScale, which has to be a whole number that fits. */
    public long unscaled(int targetScale) {
        int shift = targetScale - scale;
        if (!isCompact() || Math.abs(shift) > LONG_DIGITS) {
            return toBigDecimal().movePointRight(targetScale).longValueExact();
        }
        long magnitude = shift >= 0 ? digits * LONG_POWERS[shift] : digits / LONG_POWERS[-shift];
        return negative ? -magnitude : magnitude;
    }

    public BigDecimal toBigDecimal() {
        if (isCompact()) {
            return BigDecimal.valueOf(negative ? -digits : digits, scale);
        }
        StringBuilder text = new StringBuilder(negative ? "-" : "");
        for (int at = digitsStart; at < digitsEnd; at++) {
            if (bytes[at] >= '0' && bytes[at] <= '9') {
                text.append((char) bytes[at]);
            }
        }
        return new BigDecimal(new BigInteger(text.toString()), scale);
    }

    // Nineteen digits cannot wrap past 2^64, so an overflow shows as a negative number.
    private boolean isCompact() {
        return significant <= LONG_DIGITS || (significant == LONG_DIGITS + 1 && digits >= 0);
    }
}
