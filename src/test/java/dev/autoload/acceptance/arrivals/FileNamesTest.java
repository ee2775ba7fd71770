package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which table takes a file, through the real command. */
class FileNamesTest {
    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @Test
    void allFilesInATablesFolderAppendUnderTheirPaths() throws IOException {
        data.drop("shop/Sale Lines/eu/2024/data.csv", "id\n1\n")
                .drop("shop/Sale Lines/us/data.csv", "id\n2\n")
                .run();
        data.drop("shop/Sale Lines/us/data.csv", "id\n2\n")
                .drop("shop/Sale Lines/more.json", "{\"id\": 3}")
                .run();

        assertThat(data.rows("shop.sale_lines", "id, _file"))
                .containsExactly("1|eu/2024/data.csv", "2|us/data.csv", "3|more.json");
    }

    @Test
    void aCopyMarkMakesAResendAndNoNewFile() throws IOException {
        data.drop("shop/sale_20240301.csv", "id\n1\n")
                .drop("shop/Stock.CSV", "id\n1\n")
                .run();
        assertThat(data.drop("shop/sale_20240301 (1).csv", "id\n1\n").run().out())
                .contains("1 duplicate skipped");
        data.drop("shop/sale_20240301_v2.csv", "id\n2\n")
                .drop("shop/Stock - Copy.csv", "id\n3\n")
                .run();

        assertThat(data.rows("shop.sale", "id")).containsExactly("2");
        assertThat(data.rows("shop.stock", "id")).containsExactly("3");
    }

    @Test
    void patternsComeFirstAndTheConventionSettlesATie() throws IOException {
        for (String table : List.of("sale", "export")) {
            data.spec("shop." + table, "pattern: '(sale|dump)_.*'\nattributes:\n  - {name: id, type: long}\n");
        }
        data.drop("shop/sale_1.out", "id\n1\n")
                .drop("shop/dump_1.csv", "id\n2\n")
                .drop("shop/export_1.csv", "id\n3\n")
                .run(1);

        assertThat(data.rows("shop.sale", "id")).containsExactly("1");
        assertThat(data.read("datasets/unresolved/shop/dump_1.csv.why.txt")).contains("shop.sale", "shop.export");
        assertThat(data.read("datasets/unresolved/shop/export_1.csv.why.txt")).contains("does not match");
    }

    @Test
    void aDomainCanRefuseNewTables() throws IOException {
        data.write("metadata/load/shop/_config.sl.yml", "version: 1\nload:\n  name: shop\n  inferNewTables: false\n")
                .drop("shop/sale.csv", "id\n1\n")
                .run(1);

        assertThat(data.read("datasets/unresolved/shop/sale.csv.why.txt")).contains("inferNewTables");
        assertThat(data.files("metadata/load/shop")).containsExactly("_config.sl.yml");
    }

    @Test
    void linksAndUnfinishedFilesStayWhereTheyAre() throws IOException {
        List<String> ignored = List.of(".sale.csv", "_SUCCESS", "sale.csv.PART", "sale.csv.crdownload", "~$sale.xlsx");
        for (String name : ignored) {
            data.drop("shop/" + name, "id\n9\n");
        }
        data.drop("shop/sale_1.csv", "id\n1\n").write("elsewhere/sale_2.csv", "id\n2\n");
        Path link = Files.createSymbolicLink(
                data.root().resolve("incoming/shop/sale_2.csv"), data.root().resolve("elsewhere/sale_2.csv"));
        Files.createSymbolicLink(
                data.root().resolve("incoming/shop/sale"), data.root().resolve("elsewhere"));
        data.run();

        assertThat(data.rows("shop.sale", "id")).containsExactly("1");
        assertThat(data.files("incoming/shop")).containsAll(ignored);
        assertThat(link).isSymbolicLink().hasContent("id\n2\n");
    }

    @Test
    void previewNamesTheTablesThatALoadFills() throws IOException {
        data.drop("shop/book_1.xlsx", Packed.workbook("North East", "id\n1", "South", "id\n2"))
                .drop("shop/stock/all.zip", Packed.zip("a.csv", "id\n3\n"));

        assertThat(data.run("preview", "incoming/shop/book_1.xlsx", "incoming/shop/stock/all.zip")
                        .out())
                .contains("shop.book_north_east", "shop.book_south", "shop.stock");
        assertThat(data.run().out()).contains("shop.book_north_east", "shop.book_south", "shop.stock");
    }
}
