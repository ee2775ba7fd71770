package dev.autoload.benchmark;

import dev.autoload.io.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** What a contender's folder holds before each run. It is built once for a trial, outside the timing. */
record StartingFolder(Path root) {
    private static final String PARENT = "starts";

    static StartingFolder empty(Path cache, String name) throws IOException {
        Path root = cache.resolve(PARENT).resolve(name);
        Location.of(root).deleteTree();
        return new StartingFolder(Files.createDirectories(root));
    }

    /** Starting folders are not kept between trials, since another build of Autoload may store a table differently. */
    static void deleteAll(Path cache) throws IOException {
        Location.of(cache.resolve(PARENT)).deleteTree();
    }

    void copyTo(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(root.relativize(file));
                Files.createDirectories(copy.getParent());
                // Archived files and data files are large, and no run changes them.
                if (file.toString().matches(".*\\.(csv|jsonl|parquet)")) {
                    Files.createLink(copy, file);
                } else {
                    Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }
}
