package dev.autoload.source;

import dev.autoload.io.Hashes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Recognises rows that come again, by the hashes of those that were landed. Equal rows each have an entry. */
public final class Fingerprints {
    public static final Fingerprints NONE = new Fingerprints(List.of());

    private static final int FINGERPRINT_BYTES = 16;
    private static final int ENTRY_BYTES = 1 + FINGERPRINT_BYTES;
    private static final long MOST_MAPPED_BYTES = Integer.MAX_VALUE / ENTRY_BYTES * (long) ENTRY_BYTES;

    private final List<Stretch> stretches;

    private Fingerprints(List<Stretch> stretches) {
        this.stretches = stretches;
    }

    /** Maps a sorted {@link RecordFile} of fingerprints into memory. */
    public static Fingerprints in(Path file) throws IOException {
        List<Stretch> stretches = new ArrayList<>();
        try (FileChannel channel = FileChannel.open(file)) {
            for (long start = 0; start < channel.size(); start += MOST_MAPPED_BYTES) {
                long length = Math.min(channel.size() - start, MOST_MAPPED_BYTES);
                stretches.add(new Stretch(channel.map(FileChannel.MapMode.READ_ONLY, start, length), new BitSet()));
            }
        }
        return new Fingerprints(stretches);
    }

    /** Returns the fingerprint of a row's values, any of which may be null. */
    public static byte[] of(byte[]... row) {
        MessageDigest digest = Hashes.newDigest();
        ByteBuffer lengths = ByteBuffer.allocate(row.length * Integer.BYTES);
        for (byte[] value : row) {
            lengths.putInt(value == null ? -1 : value.length);
            if (value != null) {
                digest.update(value);
            }
        }
        return Arrays.copyOf(digest.digest(lengths.array()), FINGERPRINT_BYTES);
    }

    /** Tells whether an entry that has not been taken holds the fingerprint. */
    public boolean has(byte[] fingerprint) {
        return stretches.stream().anyMatch(stretch -> stretch.indexOf(fingerprint) >= 0);
    }

    /** Uses up one entry of the fingerprint, and tells whether one was left. The file stays as it is. */
    public boolean take(byte[] fingerprint) {
        for (Stretch stretch : stretches) {
            int index = stretch.indexOf(fingerprint);
            if (index >= 0) {
                stretch.taken().set(index);
                return true;
            }
        }
        return false;
    }

    /** Covers as much of the file as one memory mapping can. */
    private record Stretch(ByteBuffer entries, BitSet taken) {
        /** Returns the first entry of the fingerprint that is not taken, or -1. */
        int indexOf(byte[] fingerprint) {
            byte[] entry = new byte[FINGERPRINT_BYTES];
            int found = -1;
            int low = 0;
            int high = entries.limit() / ENTRY_BYTES - 1;
            while (low <= high) {
                int middle = (low + high) >>> 1;
                entries.get(middle * ENTRY_BYTES + 1, entry);
                int order = Arrays.compareUnsigned(entry, fingerprint);
                // Equal entries are taken from the left, so a taken one counts as too low.
                if (order < 0 || (order == 0 && taken.get(middle))) {
                    low = middle + 1;
                } else {
                    found = order == 0 ? middle : found;
                    high = middle - 1;
                }
            }
            return found;
        }
    }
}
