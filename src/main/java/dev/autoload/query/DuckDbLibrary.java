package dev.autoload.query;

import dev.autoload.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;

/**
 * Writes DuckDB's native library, uncompressed, into the jar that its argument names. At each start the driver unpacks the
 * first copy on the class path, and inflating its own takes longer than most queries. So the launcher puts this jar first.
 */
public final class DuckDbLibrary {
    private DuckDbLibrary() {}

    public static void main(String[] args) throws IOException {
        Location.of(Path.of(args[0])).replace(out -> {
            JarOutputStream jar = new JarOutputStream(out, new Manifest());
            addLibrary(jar);
            jar.finish();
        });
    }

    /** Adds nothing on a system for which the driver has no library. */
    private static void addLibrary(JarOutputStream jar) throws IOException {
        String name = "libduckdb_java.so_" + platform();
        try (InputStream library = DuckDbLibrary.class.getResourceAsStream("/" + name)) {
            if (library == null) {
                return;
            }
            byte[] bytes = library.readAllBytes();
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            ZipEntry entry = new ZipEntry(name);
            entry.setMethod(ZipEntry.STORED);
            entry.setSize(bytes.length);
            entry.setCrc(checksum.getValue());
            jar.putNextEntry(entry);
            jar.write(bytes);
        }
    }

    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String processor = System.getProperty("os.arch").replace("aarch64", "arm64");
        return system.startsWith("mac") ? "osx_universal" : system + "_" + processor;
    }
}
