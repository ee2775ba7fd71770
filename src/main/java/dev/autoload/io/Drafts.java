package dev.autoload.io;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** The hidden files that {@link Location#replace} and {@link Location#publish} leave when their process is killed. */
public final class Drafts {
    private static final Pattern NAME = Pattern.compile("\\.autoload-\\p{XDigit}+\\.tmp");

    private Drafts() {}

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
