package dev.autoload.format.tabular;

import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Tells from four bytes of a text whether it may start or end with one of some words, in any case. It is a Bloom
 * filter: it says yes to every such text and to few others. Signs around the text, as in {@code ** Total **}, are
 * passed over.
 */
public final class WordFilter {
    private static final int KEY_BYTES = 4;
    private static final int HASH_BITS = 16;
    private static final int CASE_BITS = 0x20202020;

    private final long[] bits = new long[(1 << HASH_BITS) / Long.SIZE];

    /** Adds a word, so that texts that start with it pass {@link #mayStart}. */
    public void addStart(String word) {
        for (String spelling : spellings(word)) {
            byte[] utf8 = spelling.getBytes(StandardCharsets.UTF_8);
            set(startKey(utf8, 0, utf8.length));
        }
    }

    /** Adds a word, so that texts that end with it pass {@link #mayEnd}. */
    public void addEnd(String word) {
        for (String spelling : spellings(word)) {
            byte[] utf8 = spelling.getBytes(StandardCharsets.UTF_8);
            set(endKey(utf8, 0, utf8.length));
        }
    }

    // The keys ignore the case of ASCII letters by themselves.
    private static String[] spellings(String word) {
        if (word.getBytes(StandardCharsets.UTF_8).length == word.length()) {
            return new String[] {word};
        }
        String upper = word.toUpperCase(Locale.ROOT);
        String lower = word.toLowerCase(Locale.ROOT);
        return new String[] {word, upper, lower, upper.charAt(0) + lower.substring(1)};
    }

    public boolean mayStart(byte[] utf8, int start, int end) {
        return has(startKey(utf8, start, end));
    }

    public boolean mayEnd(byte[] utf8, int start, int end) {
        return has(endKey(utf8, start, end));
    }

    private static int startKey(byte[] utf8, int start, int end) {
        int at = start;
        while (at < end && isSign(utf8[at])) {
            at++;
        }
        int key = 0;
        for (int stop = Math.min(end, at + KEY_BYTES); at < stop && !isSign(utf8[at]); at++) {
            key = key << 8 | (utf8[at] & 0xFF);
        }
        return key;
    }

    private static int endKey(byte[] utf8, int start, int end) {
        int at = end;
        while (at > start && isSign(utf8[at - 1])) {
            at--;
        }
        int key = 0;
        for (int stop = Math.max(start, at - KEY_BYTES); at > stop && !isSign(utf8[at - 1]); at--) {
            key = key << 8 | (utf8[at - 1] & 0xFF);
        }
        return key;
    }

    /** Returns whether the byte is an ASCII character other than a letter or a digit. */
    private static boolean isSign(byte value) {
        int letter = (value | 0x20) - 'a';
        return (letter < 0 || letter >= 26) && value >= 0 && (value < '0' || value > '9');
    }

    private void set(int key) {
        int hash = hash(key);
        bits[hash >>> 6] |= 1L << hash;
    }

    private boolean has(int key) {
        int hash = hash(key);
        return (bits[hash >>> 6] & 1L << hash) != 0;
    }

    private static int hash(int key) {
        return ((key | CASE_BITS) * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
    }
}
