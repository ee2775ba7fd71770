package dev.autoload.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A data directory that version 0.1.0 made: ledger 2, specs 1, Delta tables, a correction, a replay file, the memory of a change
 * table, and a source's manifest and state. Every later version must carry on with it.
 */
class ReleasedDirectoryTest {
    private DataDirectory data;

    @BeforeEach
    void unpack(@TempDir Path root) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("data-0.1.0.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = root.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        data = new DataDirectory(root).with("PATH", System.getenv("PATH"));
    }

    /** Lands a file that was written just now, as the stored ones were not. */
    private void drop(String path, String text) throws IOException {
        data.drop(path, text);
        Files.setLastModifiedTime(
                data.root().resolve("incoming/" + path),
                FileTime.from(Instant.now().minusSeconds(2)));
    }

    @Test
    void itsFilesAreKnownUnderEverySpellingAndItsTablesKeepTheirNames() throws IOException {
        drop("shop/2024-03-01_sale.csv", "id,note\n1,a\n2,mended\n");
        drop("shop/sale_20240302.csv", data.read("datasets/archive/shop/sale_20240302.csv"));
        drop("shop/2024_budget.csv", "item\nnew\n");
        drop("shop/report_Q1_2025.csv", "n\n2\n");
        data.run("--dry-run");
        data.run();
        data.edit("datasets/replay/shop/sale_20240302.replay.csv", "x4", "4").run("replay");
        data.run("unload", "shop.stock", "stock.csv");

        assertThat(data.rows("shop.sale", "id, note")).containsExactly("1|a", "2|mended", "3|c", "4|=d");
        assertThat(data.rows("shop.2024_budget", "item")).containsExactly("new");
        assertThat(data.rows("shop.report_q1", "n")).containsExactly("1", "2");
        assertThat(data.rows("shop.stock", "sku")).containsExactly("1");
    }

    @Test
    void itsMergesChangesAndSourcesCarryOnAndEqualTheirRebuild() throws IOException {
        drop("shop/price_20240301.csv", "sku,cents\n1,100\n2,10\n3,30\n");
        drop("cdc/0002.jsonl", """
                {"op":"c","after":{"sku":8,"qty":1},"source":{"db":"shop","schema":"public","table":"stock","lsn":110}}
                """);
        data.run();
        data.run("extract", "crm");
        assertCarriedOn();

        data.run("rebuild", "--all");
        assertCarriedOn();
    }

    private void assertCarriedOn() throws IOException {
        assertThat(data.rows("shop.price", "sku, cents")).containsExactly("1|200", "2|20", "3|30");
        assertThat(data.rows("cdc.shop_public_stock", "sku")).containsExactly("7");
        assertThat(data.rows("crm.lead", "id")).containsExactly("1", "2");
    }
}
