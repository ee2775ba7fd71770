package dev.autoload.landing;

import dev.autoload.io.Location;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells which files a process has open for writing, from Linux's {@code /proc}. It sees the processes of this user, or as
 * root all of this machine, and elsewhere none. It lists them once, when it is first asked about a local file.
 */
public final class OpenForWriting {
    private static final File PROCESSES = new File("/proc");

    /** Holds the links to open files by the file's name, since a writer in another container has another path to it. */
    private @Nullable Map<String, List<Path>> descriptors;

    /** Describes a process that has the file open for writing, as in {@code sftp-server (PID 71)}. */
    public Optional<String> writerOf(Location file) {
        Path path = file.localPath().orElse(null);
        if (path == null) {
            return Optional.empty();
        }
        if (descriptors == null) {
            descriptors = listDescriptors();
        }
        for (Path link : descriptors.getOrDefault(file.name(), List.of())) {
            try {
                // The link's own permissions show how the file was opened.
                if (Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
                                .contains(PosixFilePermission.OWNER_WRITE)
                        && Files.isSameFile(link, path)) {
                    Path process = link.getRoot().resolve(link.subpath(0, 2));
                    byte[] program = Files.readAllBytes(process.resolve("comm"));
                    return Optional.of(
                            new String(program, StandardCharsets.UTF_8).strip() + " (PID " + link.getName(1) + ")");
                }
            } catch (IOException closedSince) {
                // That process no longer writes it.
            }
        }
        return Optional.empty();
    }

    private static Map<String, List<Path>> listDescriptors() {
        Map<String, List<Path>> links = new HashMap<>();
        for (String process : namesIn(PROCESSES)) {
            File folder = new File(PROCESSES, process + "/fd");
            for (String descriptor : Character.isDigit(process.charAt(0)) ? namesIn(folder) : new String[0]) {
                Path link = folder.toPath().resolve(descriptor);
                try {
                    String target = Files.readSymbolicLink(link).toString();
                    if (target.startsWith("/")) {
                        links.computeIfAbsent(target.substring(target.lastIndexOf('/') + 1), name -> new ArrayList<>())
                                .add(link);
                    }
                } catch (IOException closedSince) {
                    // It is no longer open.
                }
            }
        }
        return links;
    }

    /** Lists a folder, or nothing if it is gone or is another user's. */
    private static String[] namesIn(File folder) {
        return Objects.requireNonNullElse(folder.list(), new String[0]);
    }
}
