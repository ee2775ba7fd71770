package dev.autoload.io;

import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes to file systems such as HDFS, which show a file while it is written, and rename it in one step. */
record RenamingWrites(FileSystem files) implements StoreWrites {
    @Override
    public Optional<FileStatus> status(Path path) throws IOException {
        try {
            return Optional.of(files.getFileStatus(path));
        } catch (FileNotFoundException absent) {
            return Optional.empty();
        }
    }

    @Override
    public void replace(Path path, Location.Content content) throws IOException {
        Path draft = new Path(path.getParent(), Drafts.newName());
        try {
            write(draft, content);
            // Hadoop's FileSystem has no rename that is sure to overwrite.
            if (!files.rename(draft, path)) {
                files.delete(path, false);
                move(draft, path);
            }
        } finally {
            files.delete(draft, false);
        }
    }

    @Override
    public void publish(Path path, Location.Content content, @Nullable Instant modified) throws IOException {
        Path draft = new Path(path.getParent(), Drafts.newName());
        try {
            write(draft, content);
            if (modified != null) {
                files.setTimes(draft, modified.toEpochMilli(), -1);
            }
            move(draft, path);
        } finally {
            files.delete(draft, false);
        }
    }

    @Override
    public void move(Path source, Path target) throws IOException {
        if (files.exists(target)) {
            throw new FileAlreadyExistsException(target.toString());
        }
        files.mkdirs(target.getParent());
        if (!files.rename(source, target)) {
            throw files.exists(source)
                    ? new IOException(source + " could not be renamed to " + target)
                    : new FileNotFoundException(source.toString());
        }
    }

    private void write(Path draft, Location.Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(files.create(draft, false))) {
            content.writeTo(out);
        }
    }
}
