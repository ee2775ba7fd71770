package dev.autoload.format.detect;

import dev.autoload.format.DiskFailure;
import dev.autoload.format.Input;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Handles files that hold other files: archives, and compressed files of a format that cannot be read as a stream. */
public final class Containers {
    private static final Set<String> ARCHIVES = Set.of("zip", "tar", "tgz", "tbz2", "tzst");
    private static final int MAX_NESTING = 3;
    private static final int TAR_BLOCK_BYTES = 512;
    private static final Set<String> HIDDEN_NAMES = Set.of("__MACOSX", "_SUCCESS", "Thumbs.db", "desktop.ini");

    private final Input outermost;
    private final Location folder;
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Integer> timesSeen = new HashMap<>();
    private final byte[] buffer = new byte[1 << 16];
    private final long storedBytes;
    private long writtenBytes;
    private int fileCount;

    private Containers(Input outermost, Location folder) throws IOException {
        this.outermost = outermost;
        this.folder = folder;
        this.storedBytes = outermost.location().size();
    }

    /**
     * A file from a container.
     *
     * @param path its path in the container, with {@code /} between names and no {@code ..}; that of a nested archive's
     *     member starts with the archive's own. No two members have the same.
     * @param content where it was unpacked to
     */
    public record Member(String path, Location content) {}

    public static boolean isContainer(String fileName) {
        FileExtension name = FileExtension.of(fileName);
        return isArchive(name) || (name.compressed() && Extensions.needsSeeking(Extensions.formatOf(name.extension())));
    }

    private static boolean isArchive(FileExtension name) {
        return ARCHIVES.contains(name.extension());
    }

    /**
     * Writes each visible regular member to the folder, under a generated name, and lists them in the container's
     * order. Nested containers share one allowance of {@code maxExpansion}. One that is refused leaves no file there.
     */
    public static List<Member> unpack(Input container, Location emptyFolder) throws IOException {
        return new Containers(container, emptyFolder).unpackAll();
    }

    /** Takes the visible regular members of an archive, one by one. */
    interface Receiver {
        void accept(String path, long size, InputStream content) throws IOException;
    }

    private List<Member> unpackAll() throws IOException {
        try {
            unpack(outermost, "", 0);
            return List.copyOf(members);
        } catch (DiskFailure failure) {
            discardFiles();
            throw failure.reason();
        } catch (AutoloadException refusal) {
            discardFiles();
            throw refusal;
        }
    }

    private void discardFiles() throws IOException {
        for (int number = 1; number <= fileCount; number++) {
            file(number).delete();
        }
    }

    private void unpack(Input container, String prefix, int nesting) {
        if (nesting > MAX_NESTING) {
            throw ErrorCode.FILE_LIMIT_EXCEEDED.exception(
                    "Archives are nested more than " + MAX_NESTING + " deep. Unpack the outer ones first.");
        }
        FileExtension name = FileExtension.of(container.name());
        String head = Signatures.bytesAsText(DiskFailure.guard(() -> container.head(TAR_BLOCK_BYTES)));
        Receiver receiver = (path, size, content) -> add(prefix + path, size, content, nesting);
        try {
            if (head.isEmpty() && nesting > 0) {
                members.add(new Member(unique(container.name()), store(InputStream.nullInputStream())));
            } else if (!isArchive(name)) {
                try (InputStream content = DiskFailure.open(container)) {
                    String path = nesting == 0 ? name.uncompressed() : folderOf(container.name()) + name.uncompressed();
                    members.add(new Member(unique(path), store(content)));
                }
            } else if (Signatures.isZip(head)) {
                unzip(container, receiver);
            } else if (Signatures.isTar(head) || !name.extension().equals("zip")) {
                TarMembers.read(container, receiver);
            } else {
                throw new IOException("It does not start as a zip archive does");
            }
        } catch (AutoloadException | DiskFailure known) {
            throw known;
        } catch (IOException | RuntimeException damage) {
            throw ErrorCode.FILE_UNREADABLE.exception(
                    (nesting == 0 ? "The archive" : "The inner archive " + container.name())
                            + " is damaged, cut off, or not what its name says. Ask for it to be sent again.",
                    damage);
        }
    }

    // A zip's directory is at its end, so one that was compressed again has to be on the disk first.
    private void unzip(Input container, Receiver receiver) throws IOException {
        if (DiskFailure.guard(container::isSeekable)) {
            ZipMembers.read(container.location(), receiver);
            return;
        }
        try (InputStream content = DiskFailure.open(container)) {
            Location zip = store(content);
            ZipMembers.read(zip, receiver);
            DiskFailure.run(zip::delete);
        }
    }

    private void add(String path, long size, InputStream content, int nesting) throws IOException {
        outermost.limits().checkExpansion(writtenBytes + size, storedBytes);
        Location file = store(content);
        if (isContainer(path)) {
            unpack(new Input(file, path, outermost.limits()), path + "/", nesting + 1);
            DiskFailure.run(file::delete);
        } else {
            members.add(new Member(unique(path), file));
        }
    }

    private Location store(InputStream content) throws IOException {
        Location file = file(++fileCount);
        OutputStream out = DiskFailure.guard(file::create);
        try {
            for (int count; (count = content.read(buffer)) >= 0; ) {
                int length = count;
                writtenBytes += length;
                outermost.limits().checkExpansion(writtenBytes, storedBytes);
                DiskFailure.run(() -> out.write(buffer, 0, length));
            }
        } finally {
            DiskFailure.run(out::close);
        }
        return file;
    }

    private Location file(int number) {
        return folder.resolve("member-" + number);
    }

    // A repeat goes under a folder, since its name chooses the table and a copy mark would mean a resend.
    private String unique(String path) {
        int times = timesSeen.merge(path, 1, Integer::sum);
        String parent = folderOf(path);
        return times == 1 ? path : unique(parent + "(" + times + ")/" + path.substring(parent.length()));
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** Returns the member's clean path, or nothing if it is hidden or lies under a hidden folder. */
    static Optional<String> visiblePath(String memberName) {
        List<String> names = new ArrayList<>();
        for (String name : memberName.replaceFirst("^[A-Za-z]:(?=[/\\\\])", "").split("[/\\\\]")) {
            if (name.isEmpty() || name.equals(".") || name.equals("..")) {
                continue;
            }
            if (name.startsWith(".") || name.startsWith("~$") || HIDDEN_NAMES.contains(name)) {
                return Optional.empty();
            }
            names.add(name.replaceAll("\\p{Cc}", "_"));
        }
        return names.isEmpty() ? Optional.empty() : Optional.of(String.join("/", names));
    }
}
