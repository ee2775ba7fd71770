package dev.autoload.io;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Describes how one kind of store writes a file whole, and moves it with its time. */
interface StoreWrites {
    /** Returns the status, with the time that {@link #publish} and {@link #move} kept. */
    Optional<FileStatus> status(Path path) throws IOException;

    void replace(Path path, Location.Content content) throws IOException;

    /** Writes a file whose name was free a moment ago. */
    void publish(Path path, Location.Content content, @Nullable Instant modified) throws IOException;

    void move(Path source, Path target) throws IOException;
}
