package dev.autoload.acceptance.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.CrashScenario;
import dev.autoload.support.ItemsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replay files, and the corrections that are archived from them. */
class CorrectionsTest extends ItemsFixture {
    private static final String REPLAY = "datasets/replay/shop/item_1.replay.csv";
    private static final String ARCHIVE = "datasets/archive/shop/";

    CorrectionsTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    private void loadAndCorrectOne() throws IOException {
        data.drop("shop/item_1.csv", "id,qty\n1,1\nx,1\ny,2\n").run();
        data.edit(REPLAY, "x", "2").run("replay");
    }

    private String corrections() throws IOException {
        return ARCHIVE + data.files(ARCHIVE).get(1);
    }

    private void inLedger(String script) throws SQLException {
        try (Connection ledger = DriverManager.getConnection(
                        "jdbc:sqlite:" + path("datasets/.autoload/ledger.db").toUri());
                Statement statement = ledger.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    @Test
    void correctionsAndReplayFilesOutliveTheLedger() throws IOException {
        loadAndCorrectOne();
        assertThat(data.read(corrections())).contains("\"text\":\"2,1\"");
        delete("datasets/.autoload");

        data.edit(REPLAY, "y,", "3,").run("replay");
        assertThat(data.files("datasets/replay")).isEmpty();
        delete("datasets/.autoload");
        data.run("rebuild", ITEM);

        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @Test
    void correctionsThatAnEarlierReleaseLeftInTheLedgerAreArchived() throws IOException, SQLException {
        loadAndCorrectOne();
        String archived = corrections();
        String text = data.read(archived);
        delete(archived);
        delete("datasets/journal");
        inLedger("""
                INSERT INTO correction SELECT id, 1, 3, 0, '2,1' FROM batch WHERE kind = 'REPLAY';
                UPDATE ledger SET inherited_corrections = 1""");

        assertThat(data.run("rebuild", ITEM, "--dry-run").out()).containsPattern("shop.item +1 +2 +1 ");
        data.run();
        assertThat(data.read(archived)).isEqualTo(text);
        delete("datasets/.autoload");
        data.run("rebuild", ITEM, "--force");

        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void replayFilesAndCorrectionsAreNoMoreReadableThanTheirSource() throws IOException {
        data.drop("shop/item_1.csv", "id,qty\n1,1\nx,1\ny,2\nz,3\n");
        Files.setPosixFilePermissions(path("incoming/shop/item_1.csv"), PosixFilePermissions.fromString("r--r-----"));

        data.run();
        assertThat(modeOf(REPLAY)).isEqualTo("rw-r-----");
        data.edit(REPLAY, "x", "2").run("replay");
        assertThat(modeOf(corrections())).isEqualTo("r--r-----");
        delete(ARCHIVE + "item_1.csv");
        data.edit(REPLAY, "y,", "3,").run("replay");

        assertThat(modeOf(REPLAY)).isEqualTo("rw-r-----");
    }

    private String modeOf(String file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path(file)));
    }

    @Test
    void aRebuildRefusesWithoutTheCorrections() throws IOException {
        loadAndCorrectOne();
        String archived = corrections();
        data.write(archived, data.read(archived).lines().findFirst().orElseThrow());
        assertThat(data.run(1, "rebuild", ITEM).err()).contains(archived);
        delete(archived);
        assertThat(data.run(1, "rebuild", ITEM).err()).contains(archived);

        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void correctionsLastAsLongAsTheirSourceIsArchived() throws IOException {
        loadAndCorrectOne();
        data.drop("shop/item_1.csv", "id,qty\n9,1\n").run();

        data.write(SETTINGS, "version: 1\napplication:\n  retention: {ledger: 0 days}\n")
                .run("maintain");
        assertThat(data.files(ARCHIVE)).hasSize(3);
        data.edit(SETTINGS, "ledger", "archive").run("maintain");

        assertThat(data.files(ARCHIVE)).isEmpty();
    }

    @Test
    void anUnloadBringsBackAReplacedFileWithItsCorrections() throws IOException {
        loadAndCorrectOne();
        data.drop("shop/item_1.csv", "id,qty\n9,1\n").run();
        data.write(SETTINGS, "version: 1\napplication:\n  retention: {ledger: 0 days}\n")
                .run("maintain");
        delete("datasets/.autoload");

        data.run("unload", ITEM, "item_1.csv");
        assertThat(ids()).containsExactly("1", "2");
        delete("datasets/.autoload");
        data.run("rebuild", ITEM);

        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aPurgeErasesTheCorrections() throws IOException {
        loadAndCorrectOne();

        data.run("unload", ITEM, "item_1.csv", "--purge");

        assertThat(data.files(ARCHIVE)).isEmpty();
    }

    @Test
    void withoutAnArchiveNoCorrectionIsArchivedOrLoadedTwice() throws IOException {
        data.write(SETTINGS, "version: 1\napplication:\n  archive: false\n");
        loadAndCorrectOne();

        data.write(REPLAY, "id,qty\n2,1\n3,2\n").run("replay");

        assertThat(ids()).containsExactly("1", "2", "3");
        assertThat(data.files(ARCHIVE)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            UPSERT_BY_KEY      ; 1|100 2|21 3|30
            DELETE_THEN_INSERT ; 1|100 2|20 2|21 3|30
            """)
    void laterLinesAndFilesStillWinOverAReplayedRow(String strategy, String rows) throws IOException {
        CrashScenario.withSpec(data, strategy + ", key: [id]")
                .drop("shop/item_1.csv", "id,qty\n1,x10\n2,x20\n2,21\n3,x30\n")
                .drop("shop/item_2.csv", "id,qty\n1,100\n")
                .run();

        data.edit(REPLAY, "x10", "10").edit(REPLAY, "x30", "30").run("replay", "--dry-run");
        data.run("replay");
        data.edit(REPLAY, "x20", "20").run("replay");

        assertThat(data.rows(ITEM, "id, qty")).containsExactly(rows.split(" "));
    }

    @Test
    void withoutAnArchiveOnlyTheLastMergedFileCanBeReplayed() throws IOException {
        data.write(SETTINGS, "version: 1\napplication:\n  archive: false\n");
        CrashScenario.withSpec(data, "UPSERT_BY_KEY, key: [id]")
                .drop("shop/item_1.csv", "id,qty\n1,x10\n2,20\n")
                .drop("shop/item_2.csv", "id,qty\n1,100\n2,x200\n")
                .run();
        data.edit(REPLAY, "x10", "10").edit(REPLAY.replace("_1", "_2"), "x200", "200");

        assertThat(data.run(1, "replay").err()).contains("the archive lacks");

        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|100", "2|200");
    }

    @Test
    void formulasAreInertInTheReplayFileAndExactInTheTable() throws IOException {
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: note}]\n")
                .drop("shop/item_1.csv", "id,note\n1,a\nx2,=2+3\nx3,\"@a,b\"\nx4,'=1\n-5x,-7\n")
                .run();
        assertThat(data.read(REPLAY)).isEqualTo("id,note\nx2,'=2+3\nx3,\"'@a,b\"\nx4,''=1\n'-5x,-7\n");

        data.edit(REPLAY, "x2", "2").run("replay");
        data.write(REPLAY, data.read(REPLAY).replace("x", "")).run("replay");

        String[] rows = {"-5|-7", "1|a", "2|=2+3", "3|@a,b", "4|'=1"};
        assertThat(data.rows(ITEM, "id, note")).containsExactly(rows);
        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "id, note")).containsExactly(rows);
    }

    @Test
    void aReplayFileOfAnEarlierReleaseKeepsItsApostrophes() throws IOException, SQLException {
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: note}]\n")
                .drop("shop/item_1.csv", "id,note\n1,a\nx,'=1\ny,=2\n")
                .run();
        inLedger("UPDATE entry SET replay_form = json_remove(replay_form, '$.hasInertFormulas')");

        data.write(REPLAY, "id,note\n2,'=1\ny,=2\n").run("replay");

        assertThat(data.rows(ITEM, "id, note")).containsExactly("1|a", "2|'=1");
        assertThat(data.read(REPLAY)).isEqualTo("id,note\ny,'=2\n");
    }
}
