package dev.autoload.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Checks on UTF-8 bytes, eight at a time where they are ASCII. */
public final class Utf8 {
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Utf8() {}

    /** Returns eight bytes, the first in the lowest bits. */
    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Returns the first byte from here on that is not ASCII, or {@code end}. */
    public static int skipAscii(byte[] bytes, int start, int end) {
        int at = start;
        while (at + 32 <= end
                && ((word(bytes, at) | word(bytes, at + 8) | word(bytes, at + 16) | word(bytes, at + 24)) & HIGH_BITS)
                        == 0) {
            at += 32;
        }
        while (at + Long.BYTES <= end && (word(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < end && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    /** Returns the first index from {@code start} on that holds this ASCII character, or else {@code end}. */
    static int indexOf(byte[] bytes, int start, int end, byte character) {
        long ones = HIGH_BITS >>> 7;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long difference = word(bytes, at) ^ (ones * character);
            if (((difference - ones) & ~difference & HIGH_BITS) != 0) {
                break;
            }
        }
        while (at < end && bytes[at] != character) {
            at++;
        }
        return at;
    }

    /** Returns the first byte from here on that is part of no character, or {@code end}. */
    public static int skipValid(byte[] bytes, int start, int end) {
        int at = skipAscii(bytes, start, end);
        while (at < end) {
            int length = sequenceLength(bytes, at, end);
            if (length == 0) {
                return at;
            }
            at = skipAscii(bytes, at + length, end);
        }
        return end;
    }

    /** Returns the length of the multi-byte character here, or 0 if it is not valid UTF-8. */
    public static int sequenceLength(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xFF;
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || at + length > end) {
            return 0;
        }
        int second = bytes[at + 1] & 0xFF;
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (second < least || second > most) {
            return 0;
        }
        for (int i = 2; i < length; i++) {
            if (!isContinuation(bytes[at + i])) {
                return 0;
            }
        }
        return length;
    }

    public static boolean isContinuation(int value) {
        return (value & 0xC0) == 0x80;
    }

    /**
     * Returns the bytes as text, with {@code \xNN} for each that could not be decoded.
     *
     * @param isTranscoded whether they come from a {@link Transcoder}, which has written the digits already
     */
    public static String text(byte[] utf8, int start, int end, boolean isTranscoded) {
        int bad = skipValid(utf8, start, end);
        String valid = new String(utf8, start, bad - start, StandardCharsets.UTF_8);
        if (bad == end) {
            return valid;
        }
        StringBuilder text = new StringBuilder(valid);
        while (bad < end) {
            text.append("\\x")
                    .append(isTranscoded ? "" : HexFormat.of().withUpperCase().toHexDigits(utf8[bad]));
            int from = bad + 1;
            bad = skipValid(utf8, from, end);
            text.append(new String(utf8, from, bad - from, StandardCharsets.UTF_8));
        }
        return text.toString();
    }
}
