package dev.autoload.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbLibraryTest {
    @Test
    void theJarHoldsTheDriversLibraryUncompressed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("library.jar");
        DuckDbLibrary.main(new String[] {file.toString()});
        try (ZipFile jar = new ZipFile(file.toFile())) {
            List<? extends ZipEntry> stored = jar.stream()
                    .filter(entry -> entry.getMethod() == ZipEntry.STORED)
                    .toList();
            assertThat(stored).hasSize(1);
            try (InputStream copy = jar.getInputStream(stored.get(0));
                    InputStream original = DuckDBDriver.class.getResourceAsStream(
                            "/" + stored.get(0).getName())) {
                assertThat(IOUtils.contentEquals(copy, original)).isTrue();
            }
        }
    }
}
