package dev.autoload.format.json;

import dev.autoload.format.Utf8Buffer;
import java.util.HexFormat;

/** The bytes of JSON strings. The arrays end in a zero, which stops every look-ahead here. */
final class JsonStrings {
    static final int UNICODE_ESCAPE_BYTES = 6;

    private static final String ESCAPE_LETTERS = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private JsonStrings() {}

    static boolean isShortEscape(byte letter) {
        return ESCAPE_LETTERS.indexOf(letter) >= 0;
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
                target[out++] = (byte) ESCAPED.charAt(ESCAPE_LETTERS.indexOf(source[at + 1]));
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
