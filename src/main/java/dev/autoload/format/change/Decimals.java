package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.RawRecord;
import dev.autoload.type.ValueKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;

/** Reads the decimals of Kafka Connect: an unscaled number in big-endian two's complement, which JSON has in Base64. */
final class Decimals {
    private static final int MOST_BYTES = 1 << 17;

    private static final int MOST_SCALE = 1 << 18;
    private static final byte[] SIXTY_FOURTHS = new byte[256];

    static {
        Arrays.fill(SIXTY_FOURTHS, (byte) -1);
        String alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        for (int i = 0; i < alphabet.length(); i++) {
            SIXTY_FOURTHS[alphabet.charAt(i)] = (byte) i;
        }
    }

    private Decimals() {}

    /** Returns whether it is an object of just a scale and a value, as a {@code VariableScaleDecimal} is. */
    static boolean isVariable(RawRecord record, int node) {
        int first = record.firstMember(node);
        int second = first == NONE ? NONE : record.nextSibling(first);
        if (second == NONE || record.nextSibling(second) != NONE) {
            return false;
        }
        int value = record.member(node, "value");
        return record.is(record.member(node, "scale"), ValueKind.NUMBER)
                && (record.is(value, ValueKind.STRING) || record.is(value, ValueKind.BINARY));
    }

    /** @throws IllegalArgumentException when it is malformed */
    static BigDecimal variable(RawRecord record, int node) {
        long scale = record.whole(record.member(node, "scale"));
        if (scale < -MOST_SCALE || scale > MOST_SCALE) {
            throw new IllegalArgumentException();
        }
        return of(record, record.member(node, "value"), (int) scale);
    }

    /** @throws IllegalArgumentException when it is malformed */
    static BigDecimal of(RawRecord record, int node, int scale) {
        if (isShort(record, node)) {
            return BigDecimal.valueOf(shortValue(record, node), scale);
        }
        boolean isBase64 = record.kind(node) != ValueKind.BINARY;
        int length = record.end(node) - record.start(node);
        // Without its padding, a word such as NaN would pass for Base64.
        if (length > MOST_BYTES || (isBase64 && length % 4 != 0)) {
            throw new IllegalArgumentException();
        }
        byte[] bytes = record.copyOf(node);
        return new BigDecimal(new BigInteger(isBase64 ? Base64.getDecoder().decode(bytes) : bytes), scale);
    }

    /** Returns whether it is Base64 of six bytes at most, as nearly all amounts are, and so needs no object. */
    static boolean isShort(RawRecord record, int node) {
        int length = record.end(node) - record.start(node);
        return record.kind(node) != ValueKind.BINARY && (length == 4 || length == 8);
    }

    /** @throws IllegalArgumentException when it is malformed */
    static long shortValue(RawRecord record, int node) {
        byte[] text = record.bytes();
        int end = record.end(node);
        end -= text[end - 1] != '=' ? 0 : text[end - 2] != '=' ? 1 : 2;
        long bits = 0;
        for (int at = record.start(node); at < end; at++) {
            int value = SIXTY_FOURTHS[text[at] & 0xFF];
            if (value < 0) {
                throw new IllegalArgumentException();
            }
            bits = bits << 6 | value;
        }
        int count = 6 * (end - record.start(node));
        return (bits << (Long.SIZE - count)) >> (Long.SIZE - count / 8 * 8);
    }
}
