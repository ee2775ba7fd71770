package dev.autoload.format.detect;

import java.util.Locale;
import java.util.Set;

/**
 * Describes what a name says of a file's content.
 *
 * @param uncompressed the last part of the path, without a compression's extension
 * @param extension of that, in lower case and without its dot
 */
record FileExtension(String uncompressed, String extension, boolean compressed) {
    private static final Set<String> COMPRESSIONS = Set.of("gz", "gzip", "bz2", "zst", "zstd");

    static FileExtension of(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        boolean compressed = COMPRESSIONS.contains(extensionOf(name));
        String uncompressed = compressed ? name.substring(0, name.lastIndexOf('.')) : name;
        return new FileExtension(uncompressed, extensionOf(uncompressed), compressed);
    }

    private static String extensionOf(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
