package dev.autoload.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file or folder: the one seam for file access. Names are plain text, never globs, and travel to Spark tasks. */
public interface Location extends Serializable {
    static Location of(Path path) {
        return new LocalLocation(path);
    }

    /** Resolves {@code .} and {@code ..} in a path. The result has no slash at either end, and none twice. */
    static String normalize(String path) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return String.join("/", names);
    }

    /** Resolves a setting's path. An absolute path or a URI stands for itself, so never pass it data. */
    default Location resolveSetting(String pathOrUri) {
        if (pathOrUri.startsWith("file:")) {
            return of(Path.of(pathOrUri.replaceFirst("^file:(//)?", "")));
        }
        if (pathOrUri.matches("[a-zA-Z][a-zA-Z0-9+.-]+://.*")) {
            return HadoopLocation.parse(pathOrUri, Map.of());
        }
        return pathOrUri.startsWith("/") ? of(Path.of(pathOrUri)) : resolve(pathOrUri);
    }

    /** Returns the same place, reached with these Hadoop properties. A local one needs none. */
    default Location configuredBy(Map<String, String> hadoopSettings) {
        return this;
    }

    /** Returns a child, or a descendant when the name holds {@code /}. */
    Location resolve(String relativePath);

    Location parent();

    String name();

    /** Returns the path from the folder to here, with {@code /} between names, or empty when this is not under it. */
    Optional<String> relativeTo(Location folder);

    URI uri();

    /** Returns the path on a local disk, for libraries that take nothing else. */
    Optional<Path> localPath();

    /** Describes what is there, if anything is. Symbolic links are reported, not followed. */
    Optional<FileInfo> stat() throws IOException;

    /**
     * Returns the folder's children in name order, or none when it does not exist. On S3 only {@link #stat} has a moved
     * file's time.
     */
    List<FileInfo> list() throws IOException;

    /** Opens unbuffered bytes from the offset on. The caller closes the stream. */
    InputStream open(long offset) throws IOException;

    SeekableByteChannel openChannel() throws IOException;

    /** Creates the file and its folders, and fails if it exists. Unbuffered, and not durable until {@link #sync}. */
    OutputStream create() throws IOException;

    /** Creates this folder unless it is there, with at most these permissions where the store has any. */
    void createFolder(Set<PosixFilePermission> permissions) throws IOException;

    /** Makes a file's bytes, or a folder's entries, survive a power cut. */
    void sync() throws IOException;

    /** Writes or replaces the file durably; a reader or a crash sees the old content or the new, whole. */
    void replace(Content content) throws IOException;

    /** Replaces the file with content that comes from another, whose permissions it takes where both are on a disk. */
    void replace(Content content, Location source) throws IOException;

    /** Works like {@link #replace}, but throws {@code FileAlreadyExistsException} if the name is taken. */
    default void publish(Content content) throws IOException {
        publish(content, null);
    }

    /** Publishes the file with the time that {@link #stat} is to report, or with the present time for null. */
    void publish(Content content, @Nullable Instant modified) throws IOException;

    /** Publishes a copy of the source's bytes, with its time and, where both stores have any, its permissions. */
    void publishCopyOf(FileInfo source) throws IOException;

    /** Moves this file, keeping its time and permissions, and never overwriting. A crash may leave both names, never neither. */
    void moveTo(Location target) throws IOException;

    /** Deletes a file or an empty folder, if it is there. */
    void delete() throws IOException;

    /** Returns whether something is there, through symbolic links too. */
    boolean exists() throws IOException;

    /** Describes what {@link #replace} and {@link #publish} write. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;

        static Content of(String text) {
            return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    long size() throws IOException;

    default byte[] readBytes() throws IOException {
        try (InputStream in = open(0)) {
            return in.readAllBytes();
        }
    }

    default String readText() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    /** Returns everything under this folder that is not itself a folder, at any depth. */
    default List<FileInfo> walk() throws IOException {
        List<FileInfo> files = new ArrayList<>();
        for (FileInfo child : list()) {
            if (child.kind() == FileInfo.Kind.FOLDER) {
                files.addAll(child.location().walk());
            } else {
                files.add(child);
            }
        }
        return files;
    }

    default void deleteTree() throws IOException {
        for (FileInfo child : list()) {
            if (child.kind() == FileInfo.Kind.FOLDER) {
                child.location().deleteTree();
            } else {
                child.location().delete();
            }
        }
        delete();
    }
}
