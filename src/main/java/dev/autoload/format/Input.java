package dev.autoload.format;

import dev.autoload.io.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file to read. Its first bytes, not its name, say whether it is compressed.
 *
 * @param name the name that it was delivered under, whose extension hints at its format
 * @param held the stored bytes, where they are in memory
 */
public record Input(Location location, String name, Limits limits, byte @Nullable [] held) implements Serializable {
    private static final int MOST_HELD_BYTES = (1 << 16) - 1;

    public Input(Location location, String name, Limits limits) {
        this(location, name, limits, null);
    }

    /** Reads a small file into memory, since detection opens it many times. */
    public Input heldIfSmall() throws IOException {
        long size = location.size();
        if (size > MOST_HELD_BYTES) {
            return this;
        }
        byte[] bytes = new byte[(int) size];
        try (InputStream stored = location.open(0)) {
            boolean isWhole = stored.readNBytes(bytes, 0, bytes.length) == size && stored.read() < 0;
            return isWhole ? new Input(location, name, limits, bytes) : this;
        }
    }

    InputStream openStored(long offset) throws IOException {
        if (held == null) {
            return location.open(offset);
        }
        int start = (int) Math.min(offset, held.length);
        return new ByteArrayInputStream(held, start, held.length - start);
    }

    /** Returns the content from the offset on, decompressed. The caller closes the stream. */
    public ContentStream open(long offset) throws IOException {
        return ContentStream.open(this, offset);
    }

    /** Returns whether offsets in the content are offsets in the stored file, so that it can be split. */
    public boolean isSeekable() throws IOException {
        try (InputStream stored = openStored(0)) {
            return Compression.of(stored.readNBytes(Compression.MAGIC_BYTES)) == null;
        }
    }

    /** Returns the start of the content: all of it when fewer bytes come back than were asked for. */
    public byte[] head(int maxBytes) throws IOException {
        if (held != null && isSeekable()) {
            return Arrays.copyOf(held, Math.min(maxBytes, held.length));
        }
        try (InputStream content = open(0)) {
            return content.readNBytes(maxBytes);
        }
    }
}
