package dev.autoload.format.text;

import dev.autoload.format.Input;
import dev.autoload.format.Split;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The encoding that a text file is read in.
 *
 * @param guessed the head of the file did not settle it, so readers watch for signs of another
 */
public record TextEncoding(String name, boolean guessed) implements Serializable {
    private static final int CUT_SEARCH_BYTES = 1 << 16;

    /** The caller closes the window. */
    public TextWindow open(Input input, long offset) throws IOException {
        return new TextWindow(input.open(offset), offset, Charset.forName(name), input.limits());
    }

    public Problem badBytes() {
        return new Problem(
                ErrorCode.ROW_BAD_ENCODING,
                "The row holds bytes that are not " + name + " text, shown as \\xNN. Correct them, or save the whole"
                        + " file in one encoding.");
    }

    /** Whether these bytes of a window speak against a guess. */
    public boolean isDoubtedBy(TextWindow window, int start, int end) {
        if (!guessed) {
            return false;
        }
        if (isUtf8()) {
            return !window.isText(start, end);
        }
        byte[] bytes = window.bytes();
        for (int at = Utf8.skipAscii(bytes, start, end); at < end; at = Utf8.skipAscii(bytes, at + 1, end)) {
            if (startsMisreadUtf8(bytes, at) && at + 2 < end && bytes[at + 2] < 0) {
                return true;
            }
        }
        return false;
    }

    // The letters that Windows-1252 makes of UTF-8's commonest lead bytes: C2 to C5, and E2.
    private static boolean startsMisreadUtf8(byte[] bytes, int at) {
        int second = bytes[at + 1] & 0xFF;
        return bytes[at] == (byte) 0xC3 && ((second >= 0x82 && second <= 0x85) || second == 0xA2);
    }

    /** Cuts at line starts, in encodings where a reader can start at any line and knows its offset. */
    public List<Split> splits(Input input, int count) throws IOException {
        if (count < 2 || !(isUtf8() || isSingleByte(Charset.forName(name))) || !input.isSeekable()) {
            return List.of(Split.WHOLE_FILE);
        }
        long size = input.location().size();
        List<Split> splits = new ArrayList<>();
        long start = 0;
        for (int i = 1; i < count; i++) {
            long cut = nextLineStart(input, Math.max(start, size * i / count));
            if (cut > start && cut < size) {
                splits.add(new Split(start, cut));
                start = cut;
            }
        }
        splits.add(new Split(start, Long.MAX_VALUE));
        return splits;
    }

    private long nextLineStart(Input input, long from) throws IOException {
        try (TextWindow window = open(input, from)) {
            window.has(CUT_SEARCH_BYTES);
            int end = window.lineEnd(0);
            if (end + 1 >= window.limit()) {
                return -1;
            }
            window.moveTo(window.afterLineEnd(end));
            return window.offset();
        }
    }

    private boolean isUtf8() {
        return name.equals(StandardCharsets.UTF_8.name());
    }

    static boolean isSingleByte(Charset charset) {
        return charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
    }
}
