package dev.autoload.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hashes a file on a thread of its own. The file is opened at once, so a local one may be moved meanwhile. */
public final class BackgroundHash implements AutoCloseable {
    private final ReadAhead<String> thread;
    private @Nullable String hash;
    /** Only the hashing thread uses this. */
    private boolean isRead;

    public BackgroundHash(Location file) throws IOException {
        InputStream content = file.open(0);
        this.thread = ReadAhead.start("hash", 1, () -> hashOnce(content));
    }

    private @Nullable String hashOnce(InputStream content) throws IOException {
        if (isRead) {
            return null;
        }
        isRead = true;
        return Hashes.ofRest(content);
    }

    /** Returns what {@link Hashes#of} does, or throws what it would. It may also be called after {@link #close}. */
    public synchronized String await() throws IOException {
        if (hash == null) {
            hash = Objects.requireNonNull(thread.next());
        }
        return hash;
    }

    /** Returns when the whole file is read, since several callers may share the hash. */
    @Override
    public void close() {
        thread.close();
    }
}
