package dev.autoload.format.json;

import dev.autoload.format.Utf8Buffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The bytes of JSON strings. The arrays end in a zero, which stops every look-ahead here. */
final class JsonStrings {
    static final int UNICODE_ESCAPE_BYTES = 6;

    private static final String ESCAPE_LETTERS = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private JsonStrings() {}

    /** The length of the multi-byte character that starts here, or 0 where the bytes are not UTF-8. */
    static int characterLength(byte[] bytes, int at) {
        int lead = bytes[at] & 0xFF;
        int second = bytes[at + 1] & 0xFF;
        int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (lead < 0xC2 || lead > 0xF4 || second < lowest || second > highest) {
            return 0;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        for (int i = 2; i < length; i++) {
            if (!isContinuation(bytes[at + i])) {
                return 0;
            }
        }
        return length;
    }

    static boolean isContinuation(int value) {
        return (value & 0xC0) == 0x80;
    }

    static boolean isShortEscape(byte letter) {
        return ESCAPE_LETTERS.indexOf(letter) >= 0;
    }

    /** The UTF-16 unit of the escape that starts here, or -1 where no such escape does. */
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

    /** Source text, with an undecodable byte as {@code \xE9}: JSON has no such escape, so it cannot load uncorrected. */
    static String sourceText(byte[] bytes, int start, int end) {
        StringBuilder text = new StringBuilder();
        int copied = start;
        int at = start;
        while (at < end) {
            int length = bytes[at] >= 0 ? 1 : characterLength(bytes, at);
            if (length == 0) {
                text.append(new String(bytes, copied, at - copied, StandardCharsets.UTF_8));
                text.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits(bytes[at]));
                copied = at + 1;
            }
            at += Math.max(length, 1);
        }
        return text.append(new String(bytes, copied, end - copied, StandardCharsets.UTF_8))
                .toString();
    }
}
