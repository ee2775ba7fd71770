package dev.autoload.source.jdbc;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/**
 * The fingerprints of the rows that the last run saw and the next one reads again: those on the cursor's boundary, within
 * the lookback, or without a cursor. One that comes again unchanged is in the target already.
 */
final class Window {
    static final Window EMPTY = new Window(ByteBuffer.allocate(0));

    private static final int FINGERPRINT_BYTES = 16;
    private static final int ENTRY_BYTES = 1 + FINGERPRINT_BYTES;

    private final ByteBuffer entries;

    private Window(ByteBuffer entries) {
        this.entries = entries;
    }

    /** A sorted {@link RecordFile}. Rows past what one mapping holds only land once more. */
    static Window of(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return new Window(
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE)));
        }
    }

    static byte[] fingerprint(byte[][] row) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            ByteBuffer lengths = ByteBuffer.allocate(row.length * Integer.BYTES);
            for (byte[] value : row) {
                lengths.putInt(value == null ? -1 : value.length);
                if (value != null) {
                    digest.update(value);
                }
            }
            return Arrays.copyOf(digest.digest(lengths.array()), FINGERPRINT_BYTES);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    boolean has(byte[] fingerprint) {
        byte[] entry = new byte[FINGERPRINT_BYTES];
        int low = 0;
        int high = entries.limit() / ENTRY_BYTES - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            entries.get(middle * ENTRY_BYTES + 1, entry);
            int order = Arrays.compareUnsigned(entry, fingerprint);
            if (order == 0) {
                return true;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return false;
    }
}
