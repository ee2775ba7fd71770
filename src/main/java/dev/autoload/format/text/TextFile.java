package dev.autoload.format.text;

import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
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
        String statedName = options.stated().encoding();
        Charset stated = statedName == null ? null : TextEncoding.charsetNamed(statedName, ErrorCode.SPEC_INVALID);
        Optional<TextEncoding> marked = TextSignatures.marked(head);
        if (stated != null && options.detection() == Detection.OFF) {
            // A stated UTF-16 leaves the byte order to the mark.
            encoding = marked.filter(found -> found.name().startsWith(stated.name()))
                    .orElse(TextEncoding.named(stated.name()));
        } else {
            Optional<TextEncoding> unicode = marked.or(() -> TextSignatures.unmarkedUtf16(head));
            encoding = unicode.isPresent() ? unicode.get() : fromBytes(stated, options.detection());
        }
        TextSignatures.refuseBinary(head, encoding.charset());
    }

    private TextEncoding fromBytes(@Nullable Charset stated, Detection detection) throws IOException {
        boolean mayDoubt = detection == Detection.HEAD && !isSmall();
        ByteCensus census =
                detection == Detection.WHOLE_FILE && !isSmall() ? ByteCensus.of(input) : ByteCensus.of(head, isSmall());
        if (census.isAscii() && stated != null && stated.name().contains("2022")) {
            return TextEncoding.named(stated.name());
        }
        if (census.isValidUtf8()) {
            return new TextEncoding("UTF-8", 0, mayDoubt && census.isAscii());
        }
        byte[] sample = census.strayLines();
        boolean statesLegacy = stated != null && !stated.name().startsWith("UTF");
        LegacyEncodings.Guess guess = LegacyEncodings.guess(sample, statesLegacy ? stated : null);
        boolean isLatin = !LegacyEncodings.isOtherScript(sample, guess.charset());
        if (census.showsUtf8() || (isLatin && census.hasTelltaleUtf8())) {
            return TextEncoding.UTF_8;
        }
        if (!guess.isSure() || !guess.charset().equals(stated)) {
            String rival = guess.rival() == null
                    ? ""
                    : ", though it may be " + guess.rival().name();
            String message =
                    "The file is not UTF-8, and was read as " + guess.charset().name() + rival
                            + ". If its letters look wrong, set `encoding` in the table's metadata.";
            notices.add(guess.isSure() ? Notice.note(message) : Notice.warning(message));
        }
        return new TextEncoding(guess.charset().name(), 0, mayDoubt && isLatin);
    }

    public TextEncoding encoding() {
        return encoding;
    }

    public List<Notice> notices() {
        return List.copyOf(notices);
    }

    /** Returns whether the head is all of the file. */
    public boolean isSmall() {
        return head.length < HEAD_BYTES;
    }

    /** Opens the text at its start. The caller closes the window. */
    public TextWindow open() throws IOException {
        return isSmall()
                ? new TextWindow(new ByteArrayInputStream(head), 0, encoding.charset(), input.limits())
                : encoding.open(input, 0);
    }
}
