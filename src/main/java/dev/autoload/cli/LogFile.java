package dev.autoload.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Where libraries log. It must be chosen before the first of them does; until then their log goes nowhere. */
final class LogFile {
    private static final String PROPERTY = "autoload.log";
    private static final long LARGEST_BYTES = 10L << 20;

    private LogFile() {}

    static void useIn(Path stateFolder) {
        Path log = stateFolder.resolve("autoload.log");
        System.setProperty(PROPERTY, log.toString());
        try {
            if (Files.exists(log) && Files.size(log) > LARGEST_BYTES) {
                Files.move(log, stateFolder.resolve("autoload.log.1"), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException rotatedByAnother) {
            // The log only grows a while longer.
        }
    }
}
