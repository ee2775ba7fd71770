package dev.autoload.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerFormatsTest {
    @Test
    void theFirstFormatIsReadAsItIsAndUpgradedByAWriter(@TempDir Path root) throws Exception {
        Path folder = Files.createDirectory(root.resolve("a 'b' 100%?"));
        Path file = folder.resolve("ledger.db");
        try (InputStream script = Ledger.class.getResourceAsStream("migration-1.sql");
                Database old = new Database(DriverManager.getConnection("jdbc:sqlite:" + file.toUri()), "old")) {
            old.execute(new String(script.readAllBytes(), StandardCharsets.UTF_8));
            old.execute("""
                    PRAGMA journal_mode = WAL;
                    PRAGMA user_version = 1;
                    INSERT INTO ledger (id, last_number) VALUES ('old', 1);
                    INSERT INTO entry (file_id, time, outcome, rows_read, rows_accepted, rows_rejected, rows_filtered, message)
                    VALUES (1, 0, 'LOADED', 3, 2, 1, 0, 'success')""");
        }
        byte[] before = Files.readAllBytes(file);
        RowCounts loaded = new RowCounts(3, 2, 1, 0);

        try (Ledger ledger = Ledger.openForReading(folder)) {
            assertThat(ledger.entries().lastOf(1).map(Entry::counts)).contains(loaded);
        }
        assertThat(file).hasBinaryContent(before);

        RowCounts changed = new RowCounts(6, 6, 0, 0, new RowCounts.Changes(1, 2, 3, 4));
        try (Ledger ledger = Ledger.openForWriting(folder)) {
            ledger.entries().add(new Entry(0, 1, Instant.EPOCH, Outcome.LOADED, changed, null, "success", null, null));
            assertThat(ledger.id()).isEqualTo("old");
            assertThat(ledger.entries().firstOf(1).map(Entry::counts)).contains(loaded);
            assertThat(ledger.entries().lastOf(1).map(Entry::counts)).contains(changed);
        }
    }
}
