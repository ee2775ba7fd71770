package dev.autoload.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Computes SHA-256 in lower-case hex, as {@code sha256sum} prints it. */
public final class Hashes {
    private static final int BUFFER_BYTES = 1 << 16;

    private Hashes() {}

    public static String of(Location file) throws IOException {
        return ofRest(file.open(0));
    }

    /** Reads the stream to its end, and closes it. */
    public static String ofRest(InputStream stream) throws IOException {
        return ofContent(out -> {
            byte[] buffer = new byte[BUFFER_BYTES / 4];
            try (stream) {
                for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                    out.write(buffer, 0, count);
                    buffer = count == buffer.length && count < BUFFER_BYTES ? new byte[BUFFER_BYTES] : buffer;
                }
            }
        });
    }

    public static String ofContent(Location.Content content) throws IOException {
        MessageDigest digest = newDigest();
        content.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return HexFormat.of().formatHex(digest.digest());
    }

    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
