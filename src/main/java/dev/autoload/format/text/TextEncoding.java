package dev.autoload.format.text;

import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.Split;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The encoding that a text file is read in.
 *
 * @param markBytes the length of the byte order mark, or 0
 * @param guessed whether the head of the file did not settle it, so readers watch for signs of another
 */
public record TextEncoding(String name, int markBytes, boolean guessed) implements Serializable {
    public static final TextEncoding UTF_8 = named("UTF-8");

    private static final int CUT_SEARCH_BYTES = 1 << 16;

    public static TextEncoding named(String name) {
        return new TextEncoding(name, 0, false);
    }

    /**
     * Returns the encoding of a JSON or XML file: by its first bytes, else by its own declaration, else by the spec
     * unless the text proves to be UTF-8. Both formats default to UTF-8, so nothing is guessed.
     */
    public static TextEncoding ofDocument(Input input, byte[] head, @Nullable String declared, ReadOptions options)
            throws IOException {
        Optional<TextEncoding> evident = TextSignatures.ofDocument(head);
        if (evident.isPresent()) {
            return evident.get();
        }
        String stated = options.stated().encoding();
        boolean obeys = stated != null && options.detection() == ReadOptions.Detection.OFF;
        Charset charset = declared != null && !obeys
                ? charsetNamed(declared, ErrorCode.FILE_UNSUPPORTED)
                : charsetNamed(Objects.requireNonNullElse(stated, "UTF-8"), ErrorCode.SPEC_INVALID);
        // The first bytes have ruled out UTF-16 and UTF-32, which .NET programs often declare over UTF-8.
        if (charset.name().contains("UTF-")) {
            return UTF_8;
        }
        return !obeys && declared == null && ByteCensus.of(input).showsUtf8() ? UTF_8 : named(charset.name());
    }

    static Charset charsetNamed(String name, ErrorCode whenUnknown) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw whenUnknown.exception(
                    "The encoding '" + name + "' is not known. Name one such as UTF-8 or windows-1252.", unknown);
        }
    }

    public Charset charset() {
        return Charset.forName(name);
    }

    /** Opens the text at an offset. The caller closes the window. */
    public TextWindow open(Input input, long offset) throws IOException {
        return new TextWindow(input.open(offset), offset, charset(), input.limits());
    }

    public Problem badBytes() {
        return ErrorCode.ROW_BAD_ENCODING.problem("The row holds bytes that are not " + name
                + " text, shown as \\xNN. Correct them, or save the whole" + " file in one encoding.");
    }

    /** Returns whether these bytes of a window speak against a guess. */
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
        if (count < 2 || !(isUtf8() || isSingleByte(charset())) || !input.isSeekable()) {
            return List.of(Split.WHOLE_FILE);
        }
        long size = input.location().size();
        List<Long> cuts = new ArrayList<>();
        long start = 0;
        for (int i = 1; i < count; i++) {
            long cut = nextLineStart(input, Math.max(start, size * i / count));
            if (cut > start && cut < size) {
                cuts.add(cut);
                start = cut;
            }
        }
        return Split.at(cuts);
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

    public boolean isUtf8() {
        return name.equals(StandardCharsets.UTF_8.name());
    }

    static boolean isSingleByte(Charset charset) {
        return charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1;
    }
}
