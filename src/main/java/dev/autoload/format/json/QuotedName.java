package dev.autoload.format.json;

import dev.autoload.format.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A member's name as most writers spell it: in quotes, with no escape. Finding it where it is expected takes two
 * comparisons, and spares the scan and the look-up.
 */
final class QuotedName {
    private final boolean hasPlainSpelling;
    private final byte[] spelling;
    private final long head;
    private final long headMask;
    private final long tail;
    private final long tailMask;

    QuotedName(String name) {
        this.hasPlainSpelling = name.chars().noneMatch(c -> c < ' ' || c == '"' || c == '\\');
        this.spelling = ('"' + name + '"').getBytes(StandardCharsets.UTF_8);
        byte[] padded = Arrays.copyOf(spelling, JsonWords.PADDING);
        this.head = Utf8.word(padded, 0);
        this.tail = Utf8.word(padded, Long.BYTES);
        this.headMask = JsonWords.firstBytes(spelling.length);
        this.tailMask = JsonWords.firstBytes(Math.max(0, spelling.length - Long.BYTES));
    }

    /** Returns whether the name starts here, in a text as {@link JsonWords} needs it. */
    boolean isAt(byte[] bytes, int at) {
        return (Utf8.word(bytes, at) & headMask) == head
                && (Utf8.word(bytes, at + Long.BYTES) & tailMask) == tail
                && hasPlainSpelling
                && (spelling.length <= JsonWords.PADDING || isWholeAt(bytes, at));
    }

    private boolean isWholeAt(byte[] bytes, int at) {
        return Arrays.equals(spelling, 0, spelling.length, bytes, at, Math.min(at + spelling.length, bytes.length));
    }

    int length() {
        return spelling.length;
    }
}
