package dev.autoload.format.workbook.zip;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Looks for a word in a stream without parsing it, which is many times faster. */
final class ByteSearch {
    private static final int BUFFER_BYTES = 1 << 16;

    private ByteSearch() {}

    /** Returns whether the stream holds the ASCII word, in UTF-8 or UTF-16. Leaves the stream open. */
    static boolean contains(InputStream content, String word) throws IOException {
        String wide =
                String.join("\0", word.chars().mapToObj(Character::toString).toList());
        byte[] buffer = new byte[BUFFER_BYTES];
        int kept = 0;
        while (true) {
            int length = kept + content.readNBytes(buffer, kept, buffer.length - kept);
            String text = new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
            if (text.contains(word) || text.contains(wide)) {
                return true;
            }
            if (length < buffer.length) {
                return false;
            }
            kept = wide.length();
            System.arraycopy(buffer, length - kept, buffer, 0, kept);
        }
    }
}
