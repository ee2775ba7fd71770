package dev.autoload.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExternalSorterTest {
    @Test
    void sortsThroughManyFilesAsAListDoes(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        ExternalSorter sorter = new ExternalSorter(scratch, 1000);
        List<byte[]> expected = new ArrayList<>();
        for (int i = 0; i < 4000; i++) {
            byte[] record = new byte[random.nextInt(10) == 0 ? 250 + random.nextInt(10) : random.nextInt(3)];
            random.nextBytes(record);
            expected.add(record);
            sorter.add(record);
        }
        sorter.finish(folder.resolve("sorted"));
        expected.sort(Arrays::compareUnsigned);
        try (RecordFile.Records sorted = RecordFile.open(folder.resolve("sorted"))) {
            for (byte[] record : expected) {
                assertThat(sorted.next()).isEqualTo(record);
            }
            assertThat(sorted.next()).isNull();
        }
        assertThat(scratch).isEmptyDirectory();
    }
}
