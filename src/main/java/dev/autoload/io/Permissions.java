package dev.autoload.io;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** Keeps the copies of a file from those who could not read the file. */
public final class Permissions {
    public static final Set<PosixFilePermission> OWNERS_FILE = Set.copyOf(PosixFilePermissions.fromString("rw-------"));
    public static final Set<PosixFilePermission> OWNERS_FOLDER =
            Set.copyOf(PosixFilePermissions.fromString("rwx------"));
    /** Other users can reach only what they know the name of. */
    public static final Set<PosixFilePermission> UNLISTED_FOLDER =
            Set.copyOf(PosixFilePermissions.fromString("rwx-wx-wx"));

    private static final Set<PosixFilePermission> GROUP = Set.of(GROUP_READ, GROUP_WRITE, GROUP_EXECUTE);
    private static final Set<PosixFilePermission> OTHERS = Set.of(OTHERS_READ, OTHERS_WRITE, OTHERS_EXECUTE);

    private Permissions() {}

    /** Creates an empty file for its owner alone, or else does what {@link #closeIfPublic} does. */
    public static void createForOwner(Path file) throws IOException {
        try {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNERS_FILE));
        } catch (FileAlreadyExistsException there) {
            closeIfPublic(file);
        }
    }

    /** Leaves a file that everybody can read to its owner alone. One that was opened only to a group stays so. */
    public static void closeIfPublic(Path file) throws IOException {
        if (Files.exists(file) && Files.getPosixFilePermissions(file).contains(OTHERS_READ)) {
            set(file, OWNERS_FILE);
        }
    }

    /** Gives the copy the source's permissions and group, and its owner where this process may. */
    public static void copy(Path source, Path copy) throws IOException {
        PosixFileAttributes wanted = Files.readAttributes(source, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
        try {
            view.setGroup(wanted.group());
            view.setOwner(wanted.owner());
        } catch (FileSystemException notAllowed) {
            // Only root gives a file away, and only a member gives it to a group.
        }
        Set<PosixFilePermission> permissions = new HashSet<>(wanted.permissions());
        permissions.add(OWNER_READ);
        if (!view.readAttributes().group().equals(wanted.group())) {
            // The members of another group are among the others to the source.
            permissions.removeAll(GROUP);
            if (permissions.contains(OTHERS_READ)) {
                permissions.add(GROUP_READ);
            }
        }
        set(copy, permissions);
    }

    /**
     * Shuts out of a folder those who cannot enter the folder that its files come from, and creates it for that. Who can
     * read an object store is not known, so files from one are for the owner alone.
     */
    public static void closeLike(Location source, Location folder) throws IOException {
        Path target = folder.localPath().orElse(null);
        if (target == null) {
            return;
        }
        if (source.localPath().isEmpty()) {
            remove(target, GROUP);
            return;
        }
        // What closes a folder above both closes them alike.
        for (Path above = source.localPath().get();
                above != null && !target.startsWith(above);
                above = above.getParent()) {
            PosixFileAttributes found = Files.readAttributes(above, PosixFileAttributes.class);
            if (!found.permissions().contains(OTHERS_EXECUTE)) {
                var created = Files.readAttributes(Files.createDirectories(target), PosixFileAttributes.class);
                boolean groupEnters = found.permissions().contains(GROUP_EXECUTE)
                        && found.group().equals(created.group());
                remove(target, groupEnters ? Set.of() : GROUP);
            }
        }
    }

    /** Acts only on a folder that everybody can enter, so that one which a person has opened to a group stays so. */
    private static void remove(Path folder, Set<PosixFilePermission> besidesOthers) throws IOException {
        Set<PosixFilePermission> permissions =
                new HashSet<>(Files.getPosixFilePermissions(Files.createDirectories(folder)));
        if (permissions.contains(OTHERS_EXECUTE)) {
            permissions.removeAll(OTHERS);
            permissions.removeAll(besidesOthers);
            set(folder, permissions);
        }
    }

    private static void set(Path path, Set<PosixFilePermission> permissions) throws IOException {
        try {
            Files.setPosixFilePermissions(path, permissions);
        } catch (FileSystemException notOursToSet) {
            // Another user owns it, or its mount has no permissions. Neither is a reason to stop loading.
        }
    }
}
