package dev.autoload.ledger;

import dev.autoload.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.sqlite.JDBC;
import org.sqlite.util.LibraryLoaderUtil;

/** SQLite's native code. Left to itself, the driver forks a process and unpacks a megabyte at every start. */
public final class NativeLibrary {
    private NativeLibrary() {}

    /** Into the folder that the launcher then names in {@code org.sqlite.lib.path}. */
    public static void copyTo(Path folder) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream library =
                JDBC.class.getResourceAsStream(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (library != null) {
                Location.of(folder.resolve(name)).replace(library::transferTo);
            }
        }
    }
}
