package dev.autoload.io;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** The hidden files that {@link Location#replace} and {@link Location#publish} leave when their process is killed. */
public final class Drafts {
    private static final Pattern NAME = Pattern.compile("\\.autoload-\\p{XDigit}+\\.tmp");

    private Drafts() {}

    static String newName() {
        return ".autoload-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + ".tmp";
    }

    public static void deleteIn(Location folder) throws IOException {
        delete(folder.list());
    }

    public static void deleteUnder(Location folder) throws IOException {
        delete(folder.walk());
    }

    private static void delete(List<FileInfo> files) throws IOException {
        for (FileInfo file : files) {
            if (NAME.matcher(file.name()).matches()) {
                file.location().delete();
            }
        }
    }
}
