package dev.autoload.io;

import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Moves that take two steps: on an object store, between stores and between disks. */
public final class Moves {
    private Moves() {}

    static void copyAndDelete(Location source, Location target) throws IOException {
        FileInfo before = source.stat().orElseThrow(() -> new NoSuchFileException(source.toString()));
        target.publishCopyOf(before);
        if (!source.stat().orElse(before).equals(before)) {
            target.delete();
            throw new IOException(source + " changed while it was being moved");
        }

        source.delete();
    }

    /** Returns whether these are the two ends of a move that was cut short. A resent file has another time. */
    public static boolean isCutShort(Location one, Location other) throws IOException {
        FileInfo first = one.stat().orElse(null);
        FileInfo second = other.stat().orElse(null);
        return first != null
                && second != null
                && first.sizeBytes() == second.sizeBytes()
                && first.modified().toEpochMilli() == second.modified().toEpochMilli()
                && Hashes.of(one).equals(Hashes.of(other));
    }
}
