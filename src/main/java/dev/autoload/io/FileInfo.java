package dev.autoload.io;

import java.io.Serializable;
import java.time.Instant;

/** A file as it was when it was listed. */
public record FileInfo(Location location, Kind kind, long sizeBytes, Instant modified) implements Serializable {
    public enum Kind {
        FILE,
        FOLDER,
        LINK,
        /** It is a pipe, socket or device, on which a read could block for ever. */
        SPECIAL
    }

    public String name() {
        return location.name();
    }
}
