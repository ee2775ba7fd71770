package dev.autoload.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import dev.autoload.support.Packed;
import dev.autoload.support.Shipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code preview} to a run for the kinds of input, and the holds, that {@link CasesTest} has no case of. */
class PreviewAgreementTest {
    private DataDirectory data;
    private PreviewAgreement agreement;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
        agreement = new PreviewAgreement(data);
    }

    @AfterEach
    void fatesAgree() throws IOException {
        agreement.assertFatesAgree();
    }

    @Test
    void aWorkbookNamedCsvIsOneFileWhereverItLies() throws IOException {
        byte[] workbook = Packed.workbook("North", "id\n1", "South", "id\n2\n3");
        Files.write(data.root().resolve("book.csv"), workbook);
        data.drop("shop/book.csv", workbook);

        assertThat(data.run("preview", "--format", "json", "book.csv", "incoming/shop/book.csv")
                        .out()
                        .lines())
                .hasSize(2)
                .allSatisfy(line -> assertThat(line).contains("Only the sheet 'North' was read"));
        agreement.previewAndRun(0);
    }

    @Test
    void archivesThatAreEmptyDamagedOrHoldAStranger() throws IOException {
        data.drop("shop/empty.zip", Packed.zip(".hidden", "x"))
                .drop("shop/cut.zip", Arrays.copyOf(Packed.zip("a.csv", "id\n1\n"), 30))
                .drop("shop/mixed.zip", Packed.zip("item.csv", "id\n1\n", "notes.pdf", "x"))
                .drop("loose.csv", "id\n1\n");
        agreement.previewAndRun(1);
    }

    @Test
    void anArchiveThatLostATablesMemberIsHeld() throws IOException {
        data.drop("shop/day_20240101.zip", Packed.zip("item.csv", "id\n1\n", "sale.csv", "no\n2\n"));
        agreement.previewAndRun(0);
        data.drop("shop/day_20240101.zip", Packed.zip("item.csv", "id\n3\n"));
        agreement.previewAndRun(1);
    }

    @Test
    void aNewTablesTypesComeFromTheFilesThatAreNamedTogether() throws IOException {
        data.drop("shop/sale_20240101.csv", "code\n1\n").drop("shop/sale_20240102.csv", "code\nA2\n");

        assertThat(data.run("preview", "incoming/shop/sale_20240101.csv").all())
                .containsPattern("code +long")
                .contains("types from 1 other file too");
        assertThat(data.run("preview", "incoming/shop/sale_20240101.csv", "incoming/shop/sale_20240102.csv")
                        .all())
                .doesNotContainPattern("code +long")
                .doesNotContain("other file");
        agreement.previewAndRun(0);
    }

    @Test
    void filesThatAreHeldOrSkippedByTheirNamesAndColumns() throws IOException {
        data.drop("shop/sale_20240101.csv", "id,total,city\n1,5,Oslo\n");
        agreement.previewAndRun(0);
        data.drop("shop/sale_20240101.csv", "id,total,city\n1,5,Oslo\n")
                .drop("shop/sale_20240102.csv", "id,amount,city\n2,6,Rome\n")
                .drop("shop/sale.csv", "id,total,city\n3,7,Bern\n");
        assertThat(agreement.previewAndRun(1).err()).contains("amount");
    }

    @Test
    void anExportThatWouldEmptyItsTableIsHeld() throws IOException {
        data.drop("shop/item.csv", "id\n" + "1\n".repeat(200));
        agreement.previewAndRun(0);
        data.drop("shop/item.csv", "id\n");
        agreement.previewAndRun(1);
    }

    @Test
    void aNewTableThatWouldShowAPrivateColumnIsHeld() throws IOException {
        data.spec("shop.customer", "attributes: [{name: id, type: long}, {name: email, type: string, privacy: SHA256}]")
                .drop("shop/customers_new.csv", "id,email\n1,a@example.com\n");
        agreement.previewAndRun(1);
    }

    @Test
    void aColumnWidensByWhatItsTableHolds() throws IOException {
        data.drop("shop/sale_20240101.csv", "id,size\n1,9007199254740993\n");
        agreement.previewAndRun(0);
        data.drop("shop/sale_20240102.csv", "id,size\n2,0.5\n");
        agreement.previewAndRun(0);
    }

    @Test
    void aDeliveryIsReadThroughItsManifest() throws IOException {
        Shipped source = new Shipped(data);
        source.land(Manifest.Strategy.APPEND, "{'id':1,'qty':2}\n", "{'id':2,'qty':3}\n");
        agreement.previewAndRun(0);
        String folder = source.land(Manifest.Strategy.UPSERT_BY_KEY, "{'id':3,'qty':4}\n{'id':1,'_gone':true}\n");

        assertThat(data.run("preview", "--format", "json", "incoming/shop/" + folder + "/manifest.json")
                        .out())
                .contains("\"rows\":[[null,3,4],[\"d\",1,null]]");
        agreement.previewAndRun(0);
    }

    @Test
    void changeFilesAreDividedAmongTheirTables() throws IOException {
        Debezium.configure(data, "keys: {item: [id]}")
                .drop("shop/1.jsonl", """
                    {"op":"c","after":{"id":1},"source":{"table":"item","lsn":1}}
                    {"op":"c","after":{"id":null},"source":{"table":"item","lsn":2}}
                    {"op":"c","after":{"text":"a"},"source":{"table":"note","lsn":3}}
                    """)
                .drop("shop/2.jsonl", "\n")
                .drop("shop/3.jsonl", "no events here\n");
        agreement.previewAndRun(1);
    }
}
