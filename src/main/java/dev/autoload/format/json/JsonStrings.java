package dev.autoload.format.json;

import dev.autoload.format.Utf8Buffer;
import java.util.HexFormat;

/** The bytes of JSON strings. The arrays end in a zero, which stops every look-ahead here. */
final class JsonStrings {
    static final int UNICODE_ESCAPE_BYTES = 6;

    private static final String ESCAPE_LETTERS = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private static final byte[] ESCAPED_BY_LETTER = new byte[0x80];

    static {
        for (int i = 0; i < ESCAPE_LETTERS.length(); i++) {
            ESCAPED_BY_LETTER[ESCAPE_LETTERS.charAt(i)] = (byte) ESCAPED.charAt(i);
        }
    }

    private JsonStrings() {}

    static boolean isShortEscape(byte letter) {
        return letter >= 0 && ESCAPED_BY_LETTER[letter] != 0;
    }

    /** Returns the length of the escape, or the pair of them, that starts here. Returns 0 if it spells no character. */
    static int soundEscapeLength(byte[] bytes, int at) {
        if (isShortEscape(bytes[at + 1])) {
            return 2;
        }
        int unit = unicodeEscape(bytes, at);
        if (unit >= 0 && isPair(unit, bytes, at + UNICODE_ESCAPE_BYTES)) {
            return 2 * UNICODE_ESCAPE_BYTES;
        }
        return unit < 0 || Character.isSurrogate((char) unit) ? 0 : UNICODE_ESCAPE_BYTES;
    }

    /** Returns the UTF-16 unit of the escape that starts here, or -1 where no such escape does. */
    static int unicodeEscape(byte[] bytes, int at) {
        if (bytes[at] != '\\' || bytes[at + 1] != 'u') {
            return -1;
        }
        int unit = 0;
        for (int i = at + 2; i < at + UNICODE_ESCAPE_BYTES; i++) {
            if (!HexFormat.isHexDigit(bytes[i])) {
                return -1;
            }
            unit = (unit << 4) | HexFormat.fromHexDigit(bytes[i]);
        }
        return unit;
    }

    static boolean isPair(int unit, byte[] bytes, int next) {
        return Character.isHighSurrogate((char) unit) && Character.isLowSurrogate((char) unicodeEscape(bytes, next));
    }

    /** Decodes the escapes of a checked string, which never makes it longer. Returns where the result ends. */
    static int unescape(byte[] source, int start, int end, byte[] target, int targetStart) {
        int out = targetStart;
        int at = start;
        while (at < end) {
            if (source[at] != '\\') {
                target[out++] = source[at++];
            } else if (source[at + 1] != 'u') {
                target[out++] = ESCAPED_BY_LETTER[source[at + 1]];
                at += 2;
            } else {
                int codePoint = unicodeEscape(source, at);
                at += UNICODE_ESCAPE_BYTES;
                if (isPair(codePoint, source, at)) {
                    codePoint = Character.toCodePoint((char) codePoint, (char) unicodeEscape(source, at));
                    at += UNICODE_ESCAPE_BYTES;
                }
                out = Utf8Buffer.encode(codePoint, target, out);
            }
        }
        return out;
    }
}
