package dev.autoload.acceptance.arrivals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A workbook of which one sheet loaded and one failed, mended in unresolved. */
class MendedWorkbooksTest {
    private static final String NORTH = "shop.sale_north";
    private static final String SOUTH = "shop.sale_south";
    private static final String FILE = "shop/sale_1.xlsx";

    private final DataDirectory data;

    MendedWorkbooksTest(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    @ParameterizedTest
    @CsvSource({"APPEND, APPEND", "APPEND, FAIL", "APPEND, REPLACE", "'UPSERT_BY_KEY, key: [id]', APPEND"})
    void mendingOneSheetNeitherDoublesAnotherNorCostsItsRebuild(String strategy, String onResend) throws IOException {
        specs("onResend: " + onResend + ", writeStrategy: {type: " + strategy + "}");
        dropFailing("1", "two");

        mend(FILE, "11", "2");
        data.run("retry");

        assertAlsoAfterRebuild(List.of("11"), List.of("2"));
    }

    @Test
    void aSheetWithReplayedRowsIsHeld() throws IOException {
        specs("maxRejected: 1");
        dropFailing("1\nthree", "two");
        data.edit("datasets/replay/" + data.files("datasets/replay").get(0), "three", "3")
                .run("replay");

        mend(FILE, "3\n4\n1", "2");
        assertThat(data.run(1, "retry").err()).contains("gives up those corrections");
        data.run("retry", "--force");

        assertAlsoAfterRebuild(List.of("1", "3", "4"), List.of("2"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLedgerLostBeforeOrAfterTheRetryChangesNothing(boolean isLostBefore) throws IOException {
        specs("onResend: APPEND");
        dropFailing("1", "two");
        mend(FILE, "1", "2");

        if (isLostBefore) {
            loseLedger();
        }
        data.run("retry");
        if (!isLostBefore) {
            loseLedger();
        }

        assertAlsoAfterRebuild(List.of("1"), List.of("2"));
    }

    @Test
    void aNewLedgerTellsUnresolvedWorkbooksOfOneNameApart() throws IOException {
        specs("onResend: APPEND");
        dropFailing("1", "two");
        dropFailing("3", "four");
        loseLedger();
        data.run("rebuild", NORTH);

        mend(FILE, "1", "2");
        data.run(1, "retry");
        mend("shop/" + data.files("datasets/unresolved/shop").get(0), "3", "4");
        data.run("retry");
        loseLedger();

        assertAlsoAfterRebuild(List.of("1", "3"), List.of("2", "4"));
    }

    @Test
    void aNewLedgerFindsADismissedWorkbookUnderItsNumberInTheArchive() throws IOException {
        specs("onResend: APPEND");
        data.drop(FILE, workbook("1", "2")).run();
        dropFailing("3", "four");
        data.run("dismiss", "sale_1.xlsx");

        loseLedger();

        assertAlsoAfterRebuild(List.of("1", "3"), List.of("2"));
    }

    private void specs(String metadata) throws IOException {
        for (String table : List.of(NORTH, SOUTH)) {
            data.spec(table, "metadata: {lineage: true, " + metadata + "}\nattributes: [{name: id, type: long}]\n");
        }
    }

    private static byte[] workbook(String north, String south) throws IOException {
        return Packed.workbook("North", "id\n" + north, "South", "id\n" + south);
    }

    private void dropFailing(String north, String south) throws IOException {
        data.drop(FILE, workbook(north, south)).run(1);
    }

    private void mend(String path, String north, String south) throws IOException {
        Path file = data.root().resolve("datasets/unresolved/" + path);
        FileTime landed = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.write(file, workbook(north, south)), landed);
    }

    private void loseLedger() throws IOException {
        Location.of(data.root().resolve("datasets/.autoload")).deleteTree();
    }

    private void assertAlsoAfterRebuild(List<String> north, List<String> south) throws IOException {
        for (int pass = 0; pass < 2; pass++) {
            assertThat(data.rows(NORTH, "id")).isEqualTo(north);
            assertThat(data.rows(SOUTH, "id")).isEqualTo(south);
            data.run("rebuild", "--all");
        }
    }

    @Test
    void twoOfOneNameThatAreMendedTogetherLoadAfterTheUnloadThatIsOffered() throws IOException {
        specs("onResend: APPEND");
        dropFailing("1", "two");
        dropFailing("3", "four");
        mend(FILE, "1", "2");
        mend("shop/" + data.files("datasets/unresolved/shop").get(0), "3", "4");

        assertThat(data.run(1, "retry").err()).contains("autoload unload");
        data.run("unload", "--all", NORTH, "sale_1.xlsx");
        data.run("retry");

        assertAlsoAfterRebuild(List.of("1", "3"), List.of("2", "4"));
    }
}
