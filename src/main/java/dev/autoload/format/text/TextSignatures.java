package dev.autoload.format.text;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** What the first bytes of a file give away. */
final class TextSignatures {
    private static final int SAMPLE_BYTES = 4096;

    private record Signature(String start, String meaning) {}

    private static final List<Signature> BYTE_ORDER_MARKS = List.of(
            new Signature("\u00EF\u00BB\u00BF", "UTF-8"),
            new Signature("\u00FF\u00FE\0\0", "UTF-32LE"),
            new Signature("\0\0\u00FE\u00FF", "UTF-32BE"),
            new Signature("\u00FF\u00FE", "UTF-16LE"),
            new Signature("\u00FE\u00FF", "UTF-16BE"));

    private static final List<Signature> BINARY_FILES = List.of(
            new Signature("\u0089PNG", "a PNG picture"),
            new Signature("\u00FF\u00D8\u00FF", "a JPEG picture"),
            new Signature("GIF87a", "a GIF picture"),
            new Signature("GIF89a", "a GIF picture"),
            new Signature("%PDF-", "a PDF document"),
            new Signature("PK\3\4", "a zip archive or an Office document"),
            new Signature("\u00D0\u00CF\21\u00E0", "an old Office document, such as .xls"),
            new Signature("SQLite format 3\0", "a SQLite database"));

    private TextSignatures() {}

    static Optional<Charset> byteOrderMark(byte[] head) {
        return meaning(head, BYTE_ORDER_MARKS).map(Charset::forName);
    }

    /** In any script the separators, digits and line ends leave zero bytes, and all on one side. */
    static Optional<Charset> unmarkedUtf16(byte[] head) {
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
        return Optional.of(little > big ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE);
    }

    static void refuseBinary(byte[] head, Charset charset) {
        Optional<String> kind = meaning(head, BINARY_FILES);
        if (kind.isPresent()
                || isFullOfControls(new String(head, 0, Math.min(lengthWithoutFiller(head), SAMPLE_BYTES), charset))) {
            throw new AutoloadException(
                    ErrorCode.FILE_UNREADABLE,
                    "The file is " + kind.orElse("binary data")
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

    private static Optional<String> meaning(byte[] head, List<Signature> signatures) {
        String start = new String(head, 0, Math.min(head.length, 16), StandardCharsets.ISO_8859_1);
        for (Signature signature : signatures) {
            if (start.startsWith(signature.start())) {
                return Optional.of(signature.meaning());
            }
        }
        return Optional.empty();
    }
}
