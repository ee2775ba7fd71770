package dev.autoload.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.input.BOMInputStream;

/** Reads UTF-8 text that a person wrote, whose editor may have put a byte order mark before it. */
public final class EditedText {
    private EditedText() {}

    /** Reads the stream to its end, and closes it. */
    public static String read(InputStream bytes) throws IOException {
        try (InputStream text = BOMInputStream.builder().setInputStream(bytes).get()) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
