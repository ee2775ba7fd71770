package dev.autoload.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Halts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large file that waits alone is hashed while it is converted. */
class BackgroundHashTest {
    private static final int ROWS = 5_000;
    private static final String LARGE = IntStream.range(0, ROWS)
            .mapToObj(id -> id + "," + "note ".repeat(200) + "\n")
            .collect(Collectors.joining("", "id,note\n", ""));

    @TempDir
    Path folder;

    @Test
    void itsHashIsAuditedAndACopyIsStillADuplicate() throws IOException {
        DataDirectory data = new DataDirectory(folder);
        data.drop("shop/item_20240101.csv", LARGE).run();
        data.drop("shop/item_20240101.csv", LARGE).run();

        assertThat(data.rows("shop.item", "id")).hasSize(ROWS);
        assertThat(data.rows("audit.audit", "outcome, file_hash"))
                .containsExactly("DUPLICATE|" + hash(), "LOADED|" + hash());
    }

    @Test
    void aCrashBeforeItsHashIsRecordedLeavesNoTraceOfIt() throws IOException, InterruptedException {
        DataDirectory data = new DataDirectory(folder.resolve("data")).drop("shop/item_20240101.csv", LARGE);
        Halts.run(folder, List.of(new Halts.Halt(data.root(), Step.FILES_CLAIMED, List.of("--quiet"))));

        data.run();

        assertThat(data.rows("shop.item", "id")).hasSize(ROWS);
        assertThat(data.rows("audit.audit", "outcome, file_hash")).containsExactly("LOADED|" + hash());
    }

    private static String hash() throws IOException {
        return Hashes.ofContent(Location.Content.of(LARGE));
    }
}
