package dev.autoload.landing;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import java.io.IOException;
import java.util.List;

/**
 * A folder that a source landed: {@code <table>/<name>.delivery/}. Its manifest stands for it in every area, and the
 * files beside the manifest go where that goes. Without a manifest it is unfinished, and is left alone.
 */
public final class DeliveryFolder {
    public static final String ENDING = ".delivery";
    public static final String MANIFEST = "manifest.json";

    private DeliveryFolder() {}

    /** Returns whether the path is a manifest's, also under the number that it gets where its name is taken. */
    public static boolean isManifest(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return isInside(path) && FileName.of(name).resendKey().equals(MANIFEST);
    }

    /** Returns whether a file's path is that of one which goes along with a manifest. */
    public static boolean isCompanion(String path) {
        return isInside(path) && !isManifest(path);
    }

    public static String folderOf(String manifest) {
        return manifest.substring(0, manifest.lastIndexOf('/'));
    }

    /** Returns the file that a person means by a name: for a delivery's folder, its manifest. */
    public static String fileMeantBy(String name) {
        String folder = name.endsWith("/") ? name : name + "/";
        return isInside(folder) ? folder + MANIFEST : name;
    }

    private static boolean isInside(String path) {
        int slash = path.lastIndexOf('/');
        return slash > 0 && path.startsWith(ENDING, slash - ENDING.length());
    }

    /** Moves any landed file. A manifest goes last, so a move that was cut short can be made again. */
    public static void move(Location file, Location target) throws IOException {
        for (FileInfo companion : companionsOf(file)) {
            Location place = target.parent().resolve(companion.name());
            if (place.exists() && Hashes.of(place).equals(Hashes.of(companion.location()))) {
                companion.location().delete();
            } else {
                companion.location().moveTo(place);
            }
        }
        file.moveTo(target);
        dropFolderOf(file);
    }

    /** Returns the size of a landed file, with the files that go along with it. */
    public static long sizeBytes(FileInfo file) throws IOException {
        List<FileInfo> companions = companionsOf(file.location());
        return file.sizeBytes()
                + companions.stream().mapToLong(FileInfo::sizeBytes).sum();
    }

    /** Deletes any landed file, and those that go along. */
    public static void delete(Location file) throws IOException {
        for (FileInfo companion : companionsOf(file)) {
            companion.location().delete();
        }
        file.delete();
        dropFolderOf(file);
    }

    /** Lists a manifest's companions, or none while a second manifest needs them, as after archiving twice. */
    private static List<FileInfo> companionsOf(Location file) throws IOException {
        if (!isManifest(file)) {
            return List.of();
        }
        List<FileInfo> beside = file.parent().list().stream()
                .filter(other -> other.kind() == FileInfo.Kind.FILE
                        && !other.name().startsWith(".")
                        && !other.name().endsWith(Areas.REASON_EXTENSION)
                        && !other.name().equals(file.name()))
                .toList();
        return beside.stream().anyMatch(other -> isManifest(other.location())) ? List.of() : beside;
    }

    private static boolean isManifest(Location file) {
        return file.name().startsWith("manifest") && isManifest(file.parent().name() + "/" + file.name());
    }

    private static void dropFolderOf(Location file) throws IOException {
        if (isManifest(file) && file.parent().list().isEmpty()) {
            file.parent().delete();
        }
    }
}
