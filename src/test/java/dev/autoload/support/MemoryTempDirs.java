package dev.autoload.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/**
 * Puts each {@code @TempDir} on Linux's file system in memory, where that is fit for it. A load syncs dozens of files,
 * and on a disk the tests spend much of their time waiting for that.
 */
public final class MemoryTempDirs implements TempDirFactory {
    private static final Path MEMORY = Path.of("/dev/shm");
    private static final long NEEDED_BYTES = 4L << 30;
    private static final Path PARENT = isMemoryFit() ? MEMORY : Path.of(System.getProperty("java.io.tmpdir"));

    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context) throws IOException {
        return Files.createTempDirectory(PARENT, "junit-");
    }

    /** In a container it is often tiny, or forbids the running of scripts. */
    private static boolean isMemoryFit() {
        try {
            if (Files.getFileStore(MEMORY).getUsableSpace() < NEEDED_BYTES) {
                return false;
            }
            Path script = Files.createTempFile(
                    MEMORY,
                    "junit-",
                    ".sh",
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            boolean runsScripts = Files.isExecutable(script);
            Files.delete(script);
            return runsScripts;
        } catch (IOException missingOrReadOnly) {
            return false;
        }
    }
}
