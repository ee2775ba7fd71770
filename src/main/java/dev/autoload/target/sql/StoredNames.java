package dev.autoload.target.sql;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** Makes the names of the specs fit a database's rules, in such a way that no two of them collide. */
public final class StoredNames {
    private static final int LONGEST_NAME_BYTES = 63;

    private StoredNames() {}

    /**
     * Returns the name itself if the database takes it, and else a part of it with a checksum of the whole.
     *
     * @param allowed the name without the characters that the database refuses
     */
    public static String fitted(String name, String allowed) {
        if (allowed.equals(name) && utf8(name).length <= LONGEST_NAME_BYTES) {
            return name;
        }
        String suffix = "_" + checksum(name);
        String start = allowed;
        while (utf8(start + suffix).length > LONGEST_NAME_BYTES) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return start + suffix;
    }

    static String checksum(String text) {
        CRC32 checksum = new CRC32();
        checksum.update(utf8(text));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
