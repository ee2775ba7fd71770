package dev.autoload.format.change;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reused run of ASCII characters. Unlike a {@code StringBuilder} it takes bytes in bulk. */
final class AsciiText {
    private byte[] bytes = new byte[64];
    private int length;

    int length() {
        return length;
    }

    boolean isEmpty() {
        return length == 0;
    }

    /** Keeps only so many of the first characters. */
    void cutTo(int newLength) {
        length = newLength;
    }

    void append(char character) {
        reserve(1);
        bytes[length++] = (byte) character;
    }

    void append(String text) {
        append(text.getBytes(StandardCharsets.US_ASCII), 0, text.length());
    }

    /** Appends the other text from this index on. */
    void append(AsciiText other, int start) {
        append(other.bytes, start, other.length);
    }

    void append(byte[] source, int start, int end) {
        reserve(end - start);
        System.arraycopy(source, start, bytes, length, end - start);
        length += end - start;
    }

    boolean sortsBefore(AsciiText other) {
        return Arrays.compare(bytes, 0, length, other.bytes, 0, other.length) < 0;
    }

    String substring(int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    }

    @Override
    public String toString() {
        return substring(0, length);
    }

    private void reserve(int count) {
        if (count > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + count));
        }
    }
}
