package dev.autoload.format;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of a JSON or XML file. Both default to UTF-8, so nothing is guessed.
 *
 * @param markBytes the length of the byte order mark, or 0
 */
public record DocumentEncoding(String name, int markBytes) implements Serializable {
    private static final DocumentEncoding UTF_8 = new DocumentEncoding("UTF-8", 0);
    private static final int TELLING_BYTES = 4;
    private static final int UTF_8_PROOF_BYTES = 4096;

    /** By the first bytes, else the document's own declaration, else the spec unless the text proves to be UTF-8. */
    public static DocumentEncoding detect(Input input, byte[] head, @Nullable String declared, ReadOptions options)
            throws IOException {
        Optional<DocumentEncoding> evident = evidentFrom(head);
        if (evident.isPresent()) {
            return evident.get();
        }
        String stated = options.stated().encoding();
        if (stated != null && options.detection() == ReadOptions.Detection.OFF) {
            return named(stated, ErrorCode.SPEC_INVALID);
        }
        if (declared != null) {
            return named(declared, ErrorCode.FILE_UNSUPPORTED);
        }
        DocumentEncoding fallback = stated == null ? UTF_8 : named(stated, ErrorCode.SPEC_INVALID);
        return fallback.isUtf8() || holdsMultiByteUtf8(input) ? UTF_8 : fallback;
    }

    /** The head as text, good enough to tell its syntax by. */
    public static String sketch(byte[] head) {
        DocumentEncoding form = evidentFrom(head).orElse(new DocumentEncoding("ISO-8859-1", 0));
        return new String(head, form.markBytes, head.length - form.markBytes, Charset.forName(form.name));
    }

    /** What a byte order mark gives away, or the zeros around an ASCII character. */
    public static Optional<DocumentEncoding> evidentFrom(byte[] head) {
        String hex = HexFormat.of().formatHex(head, 0, Math.min(head.length, TELLING_BYTES));
        if (hex.startsWith("efbbbf")) {
            return form("UTF-8", 3);
        }
        if (hex.equals("fffe0000") || hex.equals("0000feff")) {
            return form(head[0] == 0 ? "UTF-32BE" : "UTF-32LE", 4);
        }
        if (hex.startsWith("fffe") || hex.startsWith("feff")) {
            return form(hex.startsWith("fe") ? "UTF-16BE" : "UTF-16LE", 2);
        }
        StringBuilder zeros = new StringBuilder();
        for (int i = 0; i < hex.length() / 2; i++) {
            zeros.append(head[i] == 0 ? '0' : 'x');
        }
        return switch (zeros.toString()) {
            case "000x" -> form("UTF-32BE", 0);
            case "x000" -> form("UTF-32LE", 0);
            case "0x0x" -> form("UTF-16BE", 0);
            case "x0x0" -> form("UTF-16LE", 0);
            default -> Optional.empty();
        };
    }

    public boolean isUtf8() {
        return name.equals(UTF_8.name);
    }

    /** Decodes content that starts after the mark, with the stand-in for whatever is not text in this encoding. */
    public Reader decode(InputStream content, char standIn) {
        return new InputStreamReader(
                new BufferedInputStream(content, 1 << 16),
                Charset.forName(name)
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(standIn)));
    }

    private static Optional<DocumentEncoding> form(String name, int markBytes) {
        return Optional.of(new DocumentEncoding(name, markBytes));
    }

    // The first bytes have ruled out UTF-16 and UTF-32, which .NET programs often declare over UTF-8.
    private static DocumentEncoding named(String name, ErrorCode whenUnknown) {
        try {
            String canonical = Charset.forName(name).name();
            return canonical.contains("UTF-16") || canonical.contains("UTF-32")
                    ? UTF_8
                    : new DocumentEncoding(canonical, 0);
        } catch (IllegalArgumentException unknown) {
            throw new AutoloadException(
                    whenUnknown,
                    "The encoding '" + name + "' is not known. Name one such as UTF-8 or windows-1252.",
                    unknown);
        }
    }

    private static boolean holdsMultiByteUtf8(Input input) throws IOException {
        try (InputStream content = input.open(0)) {
            byte[] bytes = new byte[2 * UTF_8_PROOF_BYTES];
            for (int count; (count = content.readNBytes(bytes, 0, UTF_8_PROOF_BYTES)) > 0; ) {
                for (int i = 0; i < count; i++) {
                    if (bytes[i] < 0) {
                        int end = count + content.readNBytes(bytes, count, UTF_8_PROOF_BYTES);
                        return !StandardCharsets.UTF_8
                                .newDecoder()
                                .decode(ByteBuffer.wrap(bytes, i, end - i), CharBuffer.allocate(end), false)
                                .isError();
                    }
                }
            }
            return false;
        }
    }
}
