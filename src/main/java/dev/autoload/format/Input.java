package dev.autoload.format;

import dev.autoload.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/**
 * A file to read. Its first bytes, not its name, say whether it is compressed.
 *
 * @param name the name that it was delivered under, whose extension hints at its format
 */
public record Input(Location location, String name, Limits limits) implements Serializable {
    /** The content from the offset on, decompressed. The caller closes the stream. */
    public ContentStream open(long offset) throws IOException {
        return ContentStream.open(this, offset);
    }

    /** Whether offsets in the content are offsets in the stored file, so that it can be split. */
    public boolean isSeekable() throws IOException {
        try (InputStream stored = location.open(0)) {
            return Compression.of(stored.readNBytes(Compression.MAGIC_BYTES)) == null;
        }
    }

    /** The start of the content: all of it when fewer bytes come back than were asked for. */
    public byte[] head(int maxBytes) throws IOException {
        try (InputStream content = open(0)) {
            return content.readNBytes(maxBytes);
        }
    }
}
