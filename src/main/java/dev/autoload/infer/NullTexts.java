package dev.autoload.infer;

import dev.autoload.format.FieldBlock;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Holds the texts that a spec declares to mean null in one column. */
public final class NullTexts {
    private final byte[][] texts;

    public NullTexts(ValueRules rules, List<String> ofAttribute) {
        boolean hasNone = rules.nullValue() == null && ofAttribute.isEmpty();
        texts = hasNone
                ? new byte[0][]
                : Stream.concat(Stream.ofNullable(rules.nullValue()), ofAttribute.stream())
                        .filter(text -> !text.isEmpty())
                        .map(text -> text.strip().getBytes(StandardCharsets.UTF_8))
                        .toArray(byte[][]::new);
    }

    /** Ignores spaces around the value. */
    public boolean match(byte[] bytes, int start, int end) {
        if (texts.length == 0 || start >= end) {
            return false;
        }
        int first = afterSpaces(bytes, start, end);
        int last = beforeSpaces(bytes, first, end);
        for (byte[] text : texts) {
            if (Arrays.equals(text, 0, text.length, bytes, first, last)) {
                return true;
            }
        }
        return false;
    }

    /** Also returns true where the block has no text to tell by. */
    public boolean mayMatch(FieldBlock block, int index) {
        return texts.length > 0
                && (block.starts()[index] == block.ends()[index]
                        || match(block.bytes(block.columnOf(index)), block.starts()[index], block.ends()[index]));
    }

    public static int afterSpaces(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    public static int beforeSpaces(byte[] bytes, int start, int end) {
        int at = end;
        while (at > start && bytes[at - 1] == ' ') {
            at--;
        }
        return at;
    }
}
