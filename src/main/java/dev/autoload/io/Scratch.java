package dev.autoload.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** This process's temporary folder. It goes when the process ends; one that a killed process left goes with the next. */
public final class Scratch {
    private static final String PREFIX = "autoload-scratch-";
    private static final String LOCK = "in-use";

    private static @Nullable Path folder;

    @SuppressWarnings("unused") // Keeps the lock from being collected.
    private static @Nullable FileChannel held;

    private Scratch() {}

    public static synchronized Path folder() {
        if (folder == null) {
            folder = Uncheck.get(Scratch::create);
        }
        return folder;
    }

    public static Location newFolder(String purpose) throws IOException {
        return Location.of(Files.createTempDirectory(folder(), purpose));
    }

    private static Path create() throws IOException {
        Path parent = Path.of(System.getProperty("java.io.tmpdir"));
        Path created = Files.createTempDirectory(parent, PREFIX);
        // Locked before it has its name, so that no other process finds it free.
        Path draft = created.resolve(LOCK + ".new");
        FileChannel channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        channel.lock();
        held = channel;
        Files.move(draft, created.resolve(LOCK));
        try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path other : others) {
                if (!other.equals(created)) {
                    removeIfAbandoned(other, created);
                }
            }
        }
        return created;
    }

    private static void removeIfAbandoned(Path other, Path ours) {
        try {
            if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other).equals(Files.getOwner(ours))) {
                try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                    if (channel.tryLock() != null) {
                        Location.of(other).deleteTree();
                    }
                }
            }
        } catch (IOException inUseOrGone) {
            // Another process is making it or removing it.
        }
    }

    public static synchronized void remove() {
        try {
            if (folder != null) {
                Location.of(folder).deleteTree();
            }
        } catch (IOException leftForTheNextProcess) {
            // It is unlocked from now on, so the next process removes it.
        }
    }
}
