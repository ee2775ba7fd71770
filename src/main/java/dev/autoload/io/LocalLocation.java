package dev.autoload.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** A path on a local disk, through {@code java.nio}: Hadoop's local file system forks processes and misreads names. */
final class LocalLocation implements Location {
    private final transient Path path;

    LocalLocation(Path path) {
        this.path = path.toAbsolutePath().normalize();
    }

    @Override
    public Location resolve(String relativePath) {
        return new LocalLocation(path.resolve(relativePath));
    }

    @Override
    public Location parent() {
        return new LocalLocation(folder());
    }

    @Override
    public String name() {
        return Objects.toString(path.getFileName(), "");
    }

    @Override
    public Optional<String> relativeTo(Location folder) {
        return folder.localPath()
                .filter(path::startsWith)
                .map(base -> base.relativize(path).toString());
    }

    @Override
    public URI uri() {
        return path.toUri();
    }

    @Override
    public Optional<Path> localPath() {
        return Optional.of(path);
    }

    @Override
    public boolean exists() {
        return Files.exists(path);
    }

    @Override
    public Optional<FileInfo> stat() throws IOException {
        try {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
            return Optional.of(new FileInfo(
                    this, kindOf(found), found.size(), found.lastModifiedTime().toInstant()));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    private static FileInfo.Kind kindOf(BasicFileAttributes found) {
        if (found.isSymbolicLink()) {
            return FileInfo.Kind.LINK;
        }
        if (found.isDirectory()) {
            return FileInfo.Kind.FOLDER;
        }
        return found.isRegularFile() ? FileInfo.Kind.FILE : FileInfo.Kind.SPECIAL;
    }

    @Override
    public List<FileInfo> list() throws IOException {
        List<FileInfo> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            for (Path entry : entries) {
                new LocalLocation(entry).stat().ifPresent(children::add);
            }
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of();
        }
        children.sort(Comparator.comparing(FileInfo::name));
        return children;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        return Channels.newInputStream(openChannel().position(offset));
    }

    @Override
    public SeekableByteChannel openChannel() throws IOException {
        return FileChannel.open(path);
    }

    @Override
    public long size() throws IOException {
        return Files.size(path);
    }

    @Override
    public OutputStream create() throws IOException {
        createParent();
        return Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
    }

    @Override
    public void createFolder(Set<PosixFilePermission> permissions) throws IOException {
        if (!Files.isDirectory(path)) {
            createParent();
            Files.createDirectories(path, PosixFilePermissions.asFileAttribute(permissions));
        }
    }

    @Override
    public void sync() throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }

    @Override
    public void replace(Content content) throws IOException {
        replace(content, this);
    }

    @Override
    public void replace(Content content, Location source) throws IOException {
        Path readableAs = source.localPath().filter(Files::exists).orElse(null);
        writeThroughDraft(content, readableAs, draft -> {
            Files.move(draft, Files.isSymbolicLink(path) ? path.toRealPath() : path, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    @Override
    public void publish(Content content, @Nullable Instant modified) throws IOException {
        publish(content, modified, null);
    }

    @Override
    public void publishCopyOf(FileInfo source) throws IOException {
        try (InputStream in = source.location().open(0)) {
            Path readableAs = source.location().localPath().orElse(null);
            publish(in::transferTo, source.modified(), readableAs);
        }
    }

    private void publish(Content content, @Nullable Instant modified, @Nullable Path readableAs) throws IOException {
        writeThroughDraft(content, readableAs, draft -> {
            if (modified != null) {
                Files.setLastModifiedTime(draft, FileTime.from(modified));
            }
            linkOrRename(draft);
        });
    }

    // A rename overwrites, so only a hard link is a true put-if-absent. Some mounts have no links.
    private void linkOrRename(Path draft) throws IOException {
        try {
            Files.createLink(path, draft);
        } catch (FileAlreadyExistsException taken) {
            throw taken;
        } catch (FileSystemException | UnsupportedOperationException noLinks) {
            Files.move(draft, path);
        }
    }

    @Override
    public void moveTo(Location target) throws IOException {
        if (target instanceof LocalLocation local) {
            local.createParent();
            if (Files.exists(local.path, NOFOLLOW_LINKS)) {
                throw new FileAlreadyExistsException(local.toString());
            }
            try {
                Files.move(path, local.path, StandardCopyOption.ATOMIC_MOVE);
            } catch (AtomicMoveNotSupportedException otherDisk) {
                Moves.copyAndDelete(this, target);
            }
        } else {
            Moves.copyAndDelete(this, target);
        }
    }

    @Override
    public void delete() throws IOException {
        Files.deleteIfExists(path);
    }

    private Path folder() {
        return Objects.requireNonNullElse(path.getParent(), path);
    }

    private void createParent() throws IOException {
        if (!Files.isDirectory(folder())) {
            Files.createDirectories(folder());
        }
    }

    /** Writes a hidden file beside this one, and then has it put in place. */
    private void writeThroughDraft(Content content, @Nullable Path readableAs, IOConsumer<Path> putInPlace)
            throws IOException {
        createParent();
        Path draft = folder().resolve(Drafts.newName());
        try {
            write(draft, content, readableAs);
            putInPlace.accept(draft);
            parent().sync();
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void write(Path draft, Content content, @Nullable Path readableAs) throws IOException {
        Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try (FileChannel channel = readableAs == null
                ? FileChannel.open(draft, options)
                : FileChannel.open(draft, options, PosixFilePermissions.asFileAttribute(Permissions.OWNERS_FILE))) {
            if (readableAs != null) {
                Permissions.copy(readableAs, draft);
            }
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
            content.writeTo(out);
            out.flush();
            channel.force(true);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LocalLocation local && path.equals(local.path);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    @Override
    public String toString() {
        return path.toString();
    }

    private Object writeReplace() {
        return new InTransit(path.toUri());
    }

    /** A URI keeps the bytes of a name, whatever the locale of the process that receives it. */
    private record InTransit(URI uri) implements Serializable {
        private Object readResolve() {
            return new LocalLocation(Path.of(uri));
        }
    }
}
