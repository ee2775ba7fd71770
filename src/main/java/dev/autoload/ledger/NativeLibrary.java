package dev.autoload.ledger;

import dev.autoload.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import org.sqlite.JDBC;
import org.sqlite.util.LibraryLoaderUtil;

/** Sets up SQLite's native code. Left to itself, the driver forks a process and unpacks a megabyte at every start. */
public final class NativeLibrary {
    private NativeLibrary() {}

    /** Starts the driver, which the ledger would otherwise wait for, unless that means unpacking it. */
    public static void load() {
        if (System.getProperty("org.sqlite.lib.path") != null) {
            try {
                JDBC.createConnection("jdbc:sqlite::memory:", new Properties()).close();
            } catch (SQLException reportedByTheLedger) {
                // It fails again there.
            }
        }
    }

    /** Copies it into the folder that the launcher then names in {@code org.sqlite.lib.path}. */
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
