package dev.autoload.format.detect;

import dev.autoload.format.Input;
import dev.autoload.io.Location;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Handles files that hold other files: archives, and compressed files of a format that cannot be read as a stream. */
public final class Containers {
    private static final Set<String> ARCHIVES = Set.of("zip", "tar", "tgz", "tbz2", "tzst");

    private Containers() {}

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

    static boolean isArchive(FileExtension name) {
        return ARCHIVES.contains(name.extension());
    }

    /**
     * Writes each visible regular member to the folder, under a generated name, and lists them in the container's
     * order. A container that is refused leaves no file there.
     */
    public static List<Member> unpack(Input container, Location emptyFolder) throws IOException {
        return new Unpacker(container, emptyFolder).unpack();
    }
}
