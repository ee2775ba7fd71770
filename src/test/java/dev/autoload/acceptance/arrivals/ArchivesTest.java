package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Archives, compressed files and workbooks, through the real command. */
class ArchivesTest {
    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @Test
    void compressedFilesFeedTheTableOfTheirPlainName() throws IOException {
        data.drop("shop/sale_1.csv.gz", Packed.compressed("gz", "id\n1\n"))
                .drop("shop/sale_2.csv.BZ2", Packed.compressed("bzip2", "id\n2\n"))
                .drop("shop/sale_3.jsonl.zst", Packed.compressed("zstd", "{\"id\": 3}\n"))
                .run();

        assertThat(data.rows("shop.sale", "id")).containsExactly("1", "2", "3");
    }

    @Test
    void membersTakeTheArchivesSuffixAndCanBeRebuiltAndUnloaded() throws IOException {
        data.drop(
                        "shop/day_20240301.zip",
                        Packed.zip("sale.csv", "id\n1\n", "stock.csv", "id\n7\n", "__MACOSX/._sale.csv", "x"))
                .run();
        data.drop("shop/day_20240302.tar.gz", Packed.tarGz("./sale.csv", "id\n2\n", "stock.csv", "id\n8\n"))
                .run();
        data.edit(DataDirectory.specPath("shop.sale"), "type: long", "type: string")
                .run("rebuild", "shop.sale");

        assertThat(data.table("shop.sale").columns()).contains("id string");
        assertThat(data.rows("shop.sale", "id, _file"))
                .containsExactly("1|day_20240301.zip/sale.csv", "2|day_20240302.tar.gz/sale.csv");

        data.run("unload", "shop.sale", "day_20240301.zip/sale.csv");
        data.run("rebuild", "--all");
        assertThat(data.rows("shop.sale", "id")).containsExactly("2");
        assertThat(data.rows("shop.stock", "id")).containsExactly("7", "8");
    }

    @Test
    void namesakesInOneArchiveAreAllLoadedAlsoWhenItIsResent() throws IOException {
        data.drop("shop/day_20240301.zip", Packed.zip("eu/sale.csv", "id\n1\n", "us/sale.csv", "id\n2\n"))
                .drop("shop/all.zip", Packed.zip("eu/stock.csv", "id\n1\n", "us/stock.csv", "id\n2\n"))
                .run();
        data.drop("shop/day_20240301.zip", Packed.zip("eu/sale.csv", "id\n1\n", "us/sale.csv", "id\n3\n"))
                .run();

        assertThat(data.rows("shop.sale", "id")).containsExactly("1", "3");
        assertThat(data.rows("shop.stock", "id")).containsExactly("1", "2");
    }

    @Test
    void aMemberCannotLeaveTheDataDirectory() throws IOException {
        DataDirectory inner = new DataDirectory(data.root().resolve("a/b/c/data"));
        inner.drop("shop/one.zip", Packed.zip("../../../../../../x_1.csv", "id\n1\n"))
                .drop("shop/two.tar.gz", Packed.tarGz(data.root() + "/x_2.csv", "id\n2\n"))
                .run();

        assertThat(data.files("")).allMatch(file -> file.startsWith("a/b/c/data/"));
        assertThat(inner.rows("shop.x", "id")).containsExactly("1", "2");
    }

    @Test
    void retryLoadsAFailedMemberWithoutDoublingTheOthers() throws IOException {
        data.drop("shop/stock_1.csv", "id\n1\n").run();
        data.drop("shop/day_2.zip", Packed.zip("sale.csv", "id\n1\n", "stock.csv", "id\nA7\n"))
                .run(1);
        data.edit(DataDirectory.specPath("shop.stock"), "type: long", "type: string")
                .run("rebuild", "shop.stock");
        data.run("retry");

        assertThat(data.rows("shop.sale", "id")).containsExactly("1");
        assertThat(data.rows("shop.stock", "id")).containsExactly("1", "A7");
        assertThat(data.files("datasets/unresolved")).isEmpty();
    }

    @Test
    void eachSheetFeedsItsTableAlsoWhenResentAndRebuilt() throws IOException {
        data.drop("shop/sale_202403.xlsx", Packed.workbook("North", "id\n1", "South", "id\n2", "Blank", ""))
                .drop(
                        "shop/stock.xlsx",
                        Packed.workbook("Sheet1", "Stock list\nid,zip,since\n1,01067,2024-03-01", "Sheet2", ""))
                .run();
        data.drop("shop/sale_202403.xlsx", Packed.workbook("North", "id\n1", "South", "id\n3"))
                .drop("shop/sale_202404.xlsx", Packed.workbook("South", "id\n4"))
                .run();

        for (int pass = 0; pass < 2; pass++) {
            assertThat(data.rows("shop.sale_north", "id")).containsExactly("1");
            assertThat(data.rows("shop.sale_south", "id")).containsExactly("3", "4");
            assertThat(data.rows("shop.stock", "id, zip, since")).containsExactly("1|01067|2024-03-01");
            data.run("rebuild", "--all");
        }
    }
}
