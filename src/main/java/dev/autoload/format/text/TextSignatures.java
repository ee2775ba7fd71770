package dev.autoload.format.text;

import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Describes what the first bytes of a file give away. */
public final class TextSignatures {
    private static final int SAMPLE_BYTES = 4096;

    private static final Map<String, String> UNMARKED_DOCUMENTS =
            Map.of("000x", "UTF-32BE", "x000", "UTF-32LE", "0x0x", "UTF-16BE", "x0x0", "UTF-16LE");

    private static final Map<String, String> BINARY_FILES = Map.of(
            "\u0089PNG", "a PNG picture",
            "\u00FF\u00D8\u00FF", "a JPEG picture",
            "GIF87a", "a GIF picture",
            "GIF89a", "a GIF picture",
            "%PDF-", "a PDF document",
            "PK\3\4", "a zip archive or an Office document",
            "\u00D0\u00CF\21\u00E0", "an old Office document, such as .xls",
            "SQLite format 3\0", "a SQLite database");

    private TextSignatures() {}

    /** Returns the encoding that a byte order mark gives. */
    static Optional<TextEncoding> marked(byte[] head) throws IOException {
        try (BOMInputStream text = BOMInputStream.builder()
                .setByteArray(head)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            return Optional.ofNullable(text.getBOM())
                    .map(mark -> new TextEncoding(mark.getCharsetName(), mark.length(), false));
        }
    }

    public static boolean hasByteOrderMark(byte[] head) throws IOException {
        return marked(head).isPresent();
    }

    /** Returns the encoding that JSON or XML shows by its mark, or by the zeros around its first, ASCII, characters. */
    static Optional<TextEncoding> ofDocument(byte[] head) throws IOException {
        StringBuilder zeros = new StringBuilder();
        for (int i = 0; i < Math.min(head.length, 4); i++) {
            zeros.append(head[i] == 0 ? '0' : 'x');
        }
        return marked(head)
                .or(() -> Optional.ofNullable(UNMARKED_DOCUMENTS.get(zeros.toString()))
                        .map(TextEncoding::named));
    }

    /** Returns the head as text that is good enough to tell its syntax by. */
    public static String sketch(byte[] head) throws IOException {
        TextEncoding encoding = ofDocument(head).orElse(TextEncoding.named("ISO-8859-1"));
        return new String(head, encoding.markBytes(), head.length - encoding.markBytes(), encoding.charset());
    }

    /** In any script the separators, digits and line ends leave zero bytes, and all on one side. */
    static Optional<TextEncoding> unmarkedUtf16(byte[] head) {
        int units = Math.min(lengthWithoutFiller(head), SAMPLE_BYTES) / 2;
        int little = 0;
        int big = 0;
        for (int i = 0; i < units; i++) {
            little += head[2 * i] > 0 && head[2 * i + 1] == 0 ? 1 : 0;
            big += head[2 * i] == 0 && head[2 * i + 1] > 0 ? 1 : 0;
        }
        int most = Math.max(little, big);
        if (most < 2 || most * 8 < units || most < 4 * Math.min(little, big)) {
            return Optional.empty();
        }
        return Optional.of(TextEncoding.named(little > big ? "UTF-16LE" : "UTF-16BE"));
    }

    static void refuseBinary(byte[] head, Charset charset) {
        String start = new String(head, 0, Math.min(head.length, 16), StandardCharsets.ISO_8859_1);
        Optional<String> kind = BINARY_FILES.keySet().stream()
                .filter(start::startsWith)
                .findAny()
                .map(BINARY_FILES::get);
        if (kind.isPresent()
                || isFullOfControls(new String(head, 0, Math.min(lengthWithoutFiller(head), SAMPLE_BYTES), charset))) {
            throw ErrorCode.FILE_UNREADABLE.exception("The file is " + kind.orElse("binary data")
                    + ", not text. Export the table again as delimited text.");
        }
    }

    /**
     * Returns the head's length without the filler at its end, but for one byte that may complete a UTF-16 character. A
     * head of nothing but filler is a damaged file, and keeps its length.
     */
    private static int lengthWithoutFiller(byte[] head) {
        int length = head.length;
        while (length > 0 && TextWindow.isFiller(head[length - 1])) {
            length--;
        }
        return length == 0 ? head.length : Math.min(head.length, length + 1);
    }

    // One random byte in eleven is such a control. U+0001 and U+001C to U+001F are left out: they serve as separators.
    private static boolean isFullOfControls(String text) {
        int controls = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            controls += c != 1 && (c < '\t' || (c > '\r' && c < 0x1A)) ? 1 : 0;
        }
        return (controls > 2 && controls * 30 > text.length()) || (controls > 0 && controls == text.length());
    }
}
