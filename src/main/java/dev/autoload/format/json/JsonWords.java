package dev.autoload.format.json;

import dev.autoload.format.text.Utf8;

/**
 * Scans JSON eight bytes at a time. The text must end in a zero, with room for {@link #PADDING} bytes from there.
 *
 * <p>Each test marks the high bit of the bytes that it seeks. A borrow may mark later bytes too, so only the first mark
 * counts.
 */
final class JsonWords {
    static final int PADDING = 2 * Long.BYTES;

    private static final long ONES = Utf8.HIGH_BITS >>> 7;

    private JsonWords() {}

    /** Returns the first quote, backslash, control character or byte outside ASCII from here on. */
    static int plainTextEnd(byte[] bytes, int from) {
        int at = from;
        long marks;
        while ((marks = endsOfPlainText(Utf8.word(bytes, at))) == 0) {
            at += Long.BYTES;
        }
        return at + firstMarked(marks);
    }

    private static long endsOfPlainText(long word) {
        return (((word ^ (ONES * '"')) - ONES) | ((word ^ (ONES * '\\')) - ONES) | (word - ONES * ' ') | word)
                & Utf8.HIGH_BITS;
    }

    /** Returns the first byte from here on that is no digit. */
    static int digitsEnd(byte[] bytes, int from) {
        int at = from;
        long marks;
        while ((marks = nonDigits(Utf8.word(bytes, at))) == 0) {
            at += Long.BYTES;
        }
        return at + firstMarked(marks);
    }

    private static long nonDigits(long word) {
        return ((word + ONES * (0x7F - '9')) | (word - ONES * '0')) & Utf8.HIGH_BITS;
    }

    private static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Returns a mask for so many of a word's first bytes. Any count of eight or more keeps them all. */
    static long firstBytes(int count) {
        return count >= Long.BYTES ? -1 : (1L << (count * Byte.SIZE)) - 1;
    }
}
