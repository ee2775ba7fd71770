package dev.autoload.format;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

enum Compression {
    GZIP("1f8b.*"),
    // "BZh9" could start a text, so the mark of the first block, or of the end, is asked for too.
    BZIP2("425a683[1-9](314159265359|177245385090)"),
    // Parallel compressors start with a skippable frame.
    ZSTD("(28b52ffd|5.2a4d18).*");

    static final int MAGIC_BYTES = 10;

    private final Pattern magicInHex;

    Compression(String magicInHex) {
        this.magicInHex = Pattern.compile(magicInHex);
    }

    /** Returns the compression that the first bytes show, or null if there is none. */
    static @Nullable Compression of(byte[] magic) {
        String hex = HexFormat.of().formatHex(magic);
        for (Compression compression : values()) {
            if (compression.magicInHex.matcher(hex).matches()) {
                return compression;
            }
        }
        return null;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
