package dev.autoload.format.text;

import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file under detection, known to be text, with its encoding worked out. A small one is read from storage once. */
public final class TextFile {
    public static final int HEAD_BYTES = 1 << 16;

    private final Input input;
    private final byte[] head;
    private final List<Notice> notices = new ArrayList<>();
    private final TextEncoding encoding;

    /** @throws AutoloadException when the content is not text, or the stated encoding is unknown */
    public TextFile(Input input, ReadOptions options) throws IOException {
        this.input = input;
        this.head = input.head(HEAD_BYTES);
        Charset stated = charsetNamed(options.stated().encoding());
        Optional<Charset> marked = TextSignatures.byteOrderMark(head);
        if (stated != null && options.detection() == Detection.OFF) {
            // A stated UTF-16 leaves the byte order to the mark.
            encoding = settled(marked.filter(found -> found.name().startsWith(stated.name()))
                    .orElse(stated));
        } else {
            Optional<Charset> unicode = marked.or(() -> TextSignatures.unmarkedUtf16(head));
            encoding = unicode.isPresent() ? settled(unicode.get()) : fromBytes(stated, options.detection());
        }
        TextSignatures.refuseBinary(head, Charset.forName(encoding.name()));
    }

    private TextEncoding fromBytes(@Nullable Charset stated, Detection detection) throws IOException {
        boolean mayDoubt = detection == Detection.HEAD && !isSmall();
        ByteCensus census = census(detection);
        if (census.isAscii() && stated != null && stated.name().contains("2022")) {
            return settled(stated);
        }
        if (census.isValidUtf8()) {
            return new TextEncoding(StandardCharsets.UTF_8.name(), mayDoubt && census.isAscii());
        }
        byte[] sample = census.strayLines();
        boolean statesLegacy = stated != null && !stated.name().startsWith("UTF");
        Optional<Charset> known = LegacyEncodings.recognise(sample, statesLegacy ? stated : null);
        boolean western = known.isEmpty() || !LegacyEncodings.isOtherScript(sample, known.get());
        if (census.isMostlyUtf8() || (western && census.hasTelltaleUtf8())) {
            return settled(StandardCharsets.UTF_8);
        }
        Charset charset = known.isPresent() ? known.get() : latinCodePage(sample);
        if (known.isPresent() && !charset.equals(stated)) {
            notices.add(Notice.note(readAs(charset, "")));
        }
        return new TextEncoding(charset.name(), mayDoubt && western);
    }

    private Charset latinCodePage(byte[] sample) {
        Optional<LatinCodePages.Suspect> suspect = LatinCodePages.suspect(sample);
        Charset charset = suspect.filter(LatinCodePages.Suspect::sure)
                .map(LatinCodePages.Suspect::charset)
                .orElse(LegacyEncodings.WESTERN);
        String message = readAs(
                charset,
                suspect.filter(other -> !other.sure())
                        .map(other -> ", though it may be " + other.charset().name())
                        .orElse(""));
        boolean unsure = suspect.isPresent() || LegacyEncodings.speaksAgainstWestern(sample);
        notices.add(unsure ? Notice.warning(message) : Notice.note(message));
        return charset;
    }

    private static String readAs(Charset charset, String doubt) {
        return "The file is not UTF-8, and was read as " + charset.name() + doubt
                + ". If its letters look wrong, set `encoding` in the table's metadata.";
    }

    private ByteCensus census(Detection detection) throws IOException {
        if (detection != Detection.WHOLE_FILE || isSmall()) {
            return ByteCensus.of(head, isSmall());
        }
        try (InputStream stream = input.open(0)) {
            return ByteCensus.of(stream);
        }
    }

    private static TextEncoding settled(Charset charset) {
        return new TextEncoding(charset.name(), false);
    }

    private static @Nullable Charset charsetNamed(@Nullable String name) {
        try {
            return name == null ? null : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new AutoloadException(
                    ErrorCode.SPEC_INVALID,
                    "'" + name + "' is not a known encoding. Set `encoding` to a name such as UTF-8 or windows-1252.",
                    unknown);
        }
    }

    public TextEncoding encoding() {
        return encoding;
    }

    public List<Notice> notices() {
        return List.copyOf(notices);
    }

    /** Whether the head is all of the file. */
    public boolean isSmall() {
        return head.length < HEAD_BYTES;
    }

    /** The text from its start. The caller closes the window. */
    public TextWindow open() throws IOException {
        return isSmall()
                ? new TextWindow(new ByteArrayInputStream(head), 0, Charset.forName(encoding.name()), input.limits())
                : encoding.open(input, 0);
    }
}
