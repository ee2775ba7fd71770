package dev.autoload.source.jdbc;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.autoload.parquet.ValueWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Reads numbers as databases print them. Each throws {@link UnfitValueException} where it would have to round. */
final class NumberDecoder {
    /** So many digits cannot overflow a long, so the BigDecimal route is only for longer text. */
    private static final int LONG_DIGITS = 18;

    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final int LARGEST_EXPONENT = 200_000;

    private NumberDecoder() {}

    static long whole(byte[] text) {
        long plain = unscaled(text, 0);
        try {
            return plain != NOT_PLAIN ? plain : exact(text).longValueExact();
        } catch (ArithmeticException tooLong) {
            throw new UnfitValueException();
        }
    }

    static void writeDecimal(byte[] text, int scale, ValueWriter out) {
        long plain = unscaled(text, scale);
        if (plain != NOT_PLAIN) {
            out.writeLong(plain);
        } else {
            out.writeDecimal(exact(text));
        }
    }

    private static long unscaled(byte[] text, int scale) {
        int start = text.length > 0 && text[0] == '-' ? 1 : 0;
        int point = -1;
        long value = 0;
        for (int i = start; i < text.length; i++) {
            int digit = text[i] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (text[i] == '.' && point < 0 && i > start) {
                point = i;
            } else {
                return NOT_PLAIN;
            }
        }
        int wholeDigits = (point < 0 ? text.length : point) - start;
        int fractionDigits = point < 0 ? 0 : text.length - point - 1;
        if (wholeDigits == 0 || fractionDigits > scale || wholeDigits + scale > LONG_DIGITS) {
            return NOT_PLAIN;
        }
        for (int i = fractionDigits; i < scale; i++) {
            value *= 10;
        }
        return start == 0 ? value : -value;
    }

    static BigDecimal exact(byte[] text) {
        try {
            BigDecimal value = new BigDecimal(ascii(text));
            if (Math.abs((long) value.scale()) > LARGEST_EXPONENT) {
                throw new UnfitValueException();
            }
            return value;
        } catch (NumberFormatException notNumber) {
            throw new UnfitValueException();
        }
    }

    static double toDouble(byte[] text) {
        try {
            double value = NumberInput.parseDouble(ascii(text), true);
            checkKept(text, value);
            return value;
        } catch (NumberFormatException notNumber) {
            throw new UnfitValueException();
        }
    }

    static float toFloat(byte[] text) {
        try {
            float value = NumberInput.parseFloat(ascii(text), true);
            checkKept(text, value);
            return value;
        } catch (NumberFormatException notNumber) {
            throw new UnfitValueException();
        }
    }

    /** Java's parsers take a trailing letter, and give infinity or zero for what is out of range. */
    private static void checkKept(byte[] text, double value) {
        byte last = text[text.length - 1];
        boolean isDigits = last >= '0' && last <= '9';
        if (Double.isFinite(value) != isDigits || (value == 0 && exact(text).signum() != 0)) {
            throw new UnfitValueException();
        }
    }

    static boolean truth(byte[] text) {
        if (text.length == 1 && (text[0] == 't' || text[0] == 'f')) {
            return text[0] == 't';
        }
        return switch (ascii(text).toLowerCase(Locale.ROOT)) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw new UnfitValueException();
        };
    }

    private static String ascii(byte[] text) {
        return new String(text, StandardCharsets.ISO_8859_1);
    }
}
