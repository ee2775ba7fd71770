package dev.autoload.format;

import dev.autoload.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/**
 * A file to read.
 *
 * @param name the name that it was delivered under, whose extension hints at its format
 */
public record Input(Location location, String name, Limits limits) implements Serializable {
    /** The content from the offset on, decompressed. The caller closes the stream. */
    public InputStream open(long offset) throws IOException {
        return location.open(offset);
    }

    /** Whether offsets in the content are offsets in the stored file, so that it can be split. */
    public boolean isSeekable() throws IOException {
        return location.exists();
    }
}
