package dev.autoload.format;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Collects text as UTF-8 in one reused array. A surrogate pair may be split between two calls. */
public final class Utf8Buffer {
    private byte[] bytes = new byte[1024];
    private int length;
    private char highSurrogate;

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void clear() {
        length = 0;
    }

    public String text(int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    public void append(char[] text, int from, int to) {
        reserve(to - from);
        byte[] target = bytes;
        int at = length;
        int next = from;
        while (next < to && text[next] < 0x80) {
            target[at++] = (byte) text[next++];
        }
        length = at;
        for (; next < to; next++) {
            append(text[next]);
        }
    }

    private void append(char c) {
        reserve(4);
        if (Character.isHighSurrogate(c)) {
            highSurrogate = c;
        } else if (!Character.isLowSurrogate(c)) {
            length = encode(c, bytes, length);
        } else if (highSurrogate != 0) {
            length = encode(Character.toCodePoint(highSurrogate, c), bytes, length);
            highSurrogate = 0;
        } else {
            bytes[length++] = (byte) 0xFF;
        }
    }

    private void reserve(int count) {
        if (length + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + count, length + length / 2));
        }
    }

    /** Writes one character, and returns where it ends. */
    public static int encode(int codePoint, byte[] target, int at) {
        if (codePoint < 0x80) {
            target[at] = (byte) codePoint;
            return at + 1;
        }
        int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        target[at] = (byte) ((0xFF80 >> following) | (codePoint >> (6 * following)));
        for (int i = 1; i <= following; i++) {
            target[at + i] = (byte) (0x80 | ((codePoint >> (6 * (following - i))) & 0x3F));
        }
        return at + following + 1;
    }
}
