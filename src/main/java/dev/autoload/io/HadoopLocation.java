package dev.autoload.io;

import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY;
import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY_ADAPTIVE;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/**
 * A path on S3 or another Hadoop file system. It fails with the exceptions of {@code java.nio}, as a local one does.
 *
 * @param path plain text, not percent-encoded; empty for the store's root, else starting with {@code /}
 */
record HadoopLocation(HadoopStore store, String path) implements Location {
    private static final Pattern URI_PARTS = Pattern.compile("([^:]+)://([^/]*)(.*)", Pattern.DOTALL);

    static Location parse(String uri, Map<String, String> settings) {
        Matcher parts = URI_PARTS.matcher(uri);
        // A secret key may hold a slash, so it can reach into what looks like the path.
        if (!parts.matches() || uri.matches("(?s)[^:]+://[^/:@]*:.*@.*")) {
            throw new IllegalArgumentException("credentials belong under spark.hadoop, not in a URI");
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        if (!parts.group(2).matches(scheme.equals("s3a") ? "[\\w.-]+" : "[\\w.:@\\[\\]-]*")) {
            throw new IllegalArgumentException("'" + parts.group(2) + "' is not the name of a bucket or a host");
        }
        return new HadoopLocation(new HadoopStore(scheme + "://" + parts.group(2), settings), "")
                .resolve(parts.group(3));
    }

    @Override
    public Location configuredBy(Map<String, String> hadoopSettings) {
        return new HadoopLocation(new HadoopStore(store.root(), hadoopSettings), path);
    }

    @Override
    public Location resolveSetting(String pathOrUri) {
        return Location.super.resolveSetting(pathOrUri).configuredBy(store.settings());
    }

    @Override
    public Location resolve(String relativePath) {
        String names = Location.normalize(path + "/" + relativePath);
        return new HadoopLocation(store, names.isEmpty() ? "" : "/" + names);
    }

    @Override
    public Location parent() {
        return resolve("..");
    }

    @Override
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    @Override
    public Optional<String> relativeTo(Location folder) {
        if (equals(folder)) {
            return Optional.of("");
        }
        String prefix = folder + "/";
        return toString().startsWith(prefix) ? Optional.of(toString().substring(prefix.length())) : Optional.empty();
    }

    @Override
    public URI uri() {
        return hadoopPath().toUri();
    }

    private Path hadoopPath() {
        return new Path(store.root() + (path.isEmpty() ? "/" : path));
    }

    @Override
    public Optional<java.nio.file.Path> localPath() {
        return Optional.empty();
    }

    @Override
    public boolean exists() throws IOException {
        return stat().isPresent();
    }

    @Override
    public Optional<FileInfo> stat() throws IOException {
        return store.writes().status(hadoopPath()).map(status -> infoOf(this, status));
    }

    @Override
    public long size() throws IOException {
        return stat().orElseThrow(() -> new NoSuchFileException(toString())).sizeBytes();
    }

    private static FileInfo infoOf(Location location, FileStatus status) {
        FileInfo.Kind kind = status.isDirectory() ? FileInfo.Kind.FOLDER : FileInfo.Kind.FILE;
        return new FileInfo(location, kind, status.getLen(), Instant.ofEpochMilli(status.getModificationTime()));
    }

    @Override
    public List<FileInfo> list() throws IOException {
        List<FileInfo> children = new ArrayList<>();
        try {
            for (FileStatus status : store.files().listStatus(hadoopPath())) {
                Location child = resolve(status.getPath().getName());
                // A file lists itself, and a key with ".." in it lists a place that is not under this one.
                if (child.uri().getPath().equals(status.getPath().toUri().getPath())) {
                    children.add(infoOf(child, status));
                }
            }
        } catch (FileNotFoundException absent) {
            return List.of();
        }
        children.sort(Comparator.comparing(FileInfo::name));
        return children;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        FSDataInputStream in = translating(() -> store.files().open(hadoopPath()));
        try {
            in.seek(offset);
            return in;
        } catch (IOException failure) {
            in.close();
            throw failure;
        }
    }

    @Override
    public SeekableByteChannel openChannel() throws IOException {
        return translating(() -> {
            FileStatus status = store.files().getFileStatus(hadoopPath());
            FSDataInputStream in = FutureIO.awaitFuture(store.files()
                    .openFile(status.getPath())
                    .withFileStatus(status)
                    .opt(FS_OPTION_OPENFILE_READ_POLICY, FS_OPTION_OPENFILE_READ_POLICY_ADAPTIVE)
                    .build());
            byte[] buffer = new byte[1 << 16];
            return new ReadOnlyChannel(
                    status.getLen(),
                    (offset, target) -> {
                        in.seek(offset);
                        int count = in.read(buffer, 0, Math.min(buffer.length, target.remaining()));
                        target.put(buffer, 0, Math.max(count, 0));
                        return count;
                    },
                    in);
        });
    }

    @Override
    public OutputStream create() throws IOException {
        return translating(() -> store.files().create(hadoopPath(), false));
    }

    @Override
    public void createFolder(Set<PosixFilePermission> permissions) throws IOException {
        if (store.hasPermissions() && !exists()) {
            translating(() -> store.files().mkdirs(hadoopPath().getParent())
                    && store.files().mkdirs(hadoopPath(), permissionOf(permissions)));
        }
    }

    private static FsPermission permissionOf(Set<PosixFilePermission> permissions) {
        return FsPermission.valueOf("-" + PosixFilePermissions.toString(permissions));
    }

    /** The store has a file, in several copies, once its stream is closed. */
    @Override
    public void sync() {}

    @Override
    public void replace(Content content) throws IOException {
        store.writes().replace(hadoopPath(), content);
    }

    @Override
    public void publish(Content content, @Nullable Instant modified) throws IOException {
        // Some stores ignore the condition of a write.
        if (exists()) {
            throw new FileAlreadyExistsException(toString());
        }
        translating(() -> {
            store.writes().publish(hadoopPath(), content, modified);
            return this;
        });
    }

    @Override
    public void publishCopyOf(FileInfo source) throws IOException {
        try (InputStream in = source.location().open(0)) {
            publish(in::transferTo, source.modified());
        }
        setPermission(permissionOf(source.location()));
    }

    @Override
    public void replace(Content content, Location source) throws IOException {
        FsPermission permission = permissionOf(source);
        replace(content);
        setPermission(permission);
    }

    private @Nullable FsPermission permissionOf(Location source) throws IOException {
        if (!store.hasPermissions()) {
            return null;
        }
        if (source instanceof HadoopLocation other) {
            return other.store.hasPermissions()
                    ? other.store.files().getFileStatus(other.hadoopPath()).getPermission()
                    : null;
        }
        return permissionOf(Files.getPosixFilePermissions(source.localPath().orElseThrow()));
    }

    private void setPermission(@Nullable FsPermission permission) throws IOException {
        if (permission != null) {
            store.files().setPermission(hadoopPath(), permission);
        }
    }

    @Override
    public void moveTo(Location target) throws IOException {
        if (target instanceof HadoopLocation other && other.store.root().equals(store.root())) {
            translating(() -> {
                store.writes().move(hadoopPath(), other.hadoopPath());
                return target;
            });
        } else {
            Moves.copyAndDelete(this, target);
        }
    }

    @Override
    public void delete() throws IOException {
        translating(() -> store.files().delete(hadoopPath(), false));
    }

    @Override
    public void deleteTree() throws IOException {
        store.files().delete(hadoopPath(), true);
    }

    private <T> T translating(IOSupplier<T> call) throws IOException {
        try {
            return call.get();
        } catch (FileNotFoundException absent) {
            throw (IOException) new NoSuchFileException(toString()).initCause(absent);
        } catch (org.apache.hadoop.fs.FileAlreadyExistsException taken) {
            throw new FileAlreadyExistsException(toString());
        } catch (PathIsNotEmptyDirectoryException inUse) {
            throw new DirectoryNotEmptyException(toString());
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HadoopLocation location && toString().equals(location.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return store.root() + path;
    }
}
