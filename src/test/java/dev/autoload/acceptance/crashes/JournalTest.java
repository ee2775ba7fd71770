package dev.autoload.acceptance.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.support.CrashHarness;
import dev.autoload.support.ItemsFixture;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ledgers that are lost or old, in a directory that keeps no audit. */
class JournalTest extends ItemsFixture {
    private static final String STATE = "datasets/.autoload";
    private static final String JOURNAL = "datasets/journal";

    JournalTest(@TempDir Path folder) throws IOException {
        super(folder);
        data.write(SETTINGS, "version: 1\napplication:\n  audit: {active: false}\n");
    }

    @Test
    void aLostLedgerKnowsWhatWasResentAndUnloadedAndWhereEachFileIs() throws IOException {
        drop(1, 2).run();
        data.drop("shop/item_1.csv", "id,qty\n7,1\n").run();
        data.run("unload", ITEM, "item_2.csv");
        data.drop("shop/batch.zip", Packed.zip("item_4.csv", "id,qty\n4,1\n")).run();
        List<LedgerFile> before = files();
        delete(STATE);
        for (String file : data.files("datasets/archive")) {
            Files.setLastModifiedTime(path("datasets/archive/" + file), FileTime.fromMillis(0));
        }

        assertThat(data.run().err()).contains("rebuilt from datasets/journal.");

        assertThat(files()).isEqualTo(before);
        data.drop("shop/item_1.csv", "id,qty\n7,1\n");
        drop(2).run();
        assertAlsoAfterALossAndARebuild("2", "4", "7");
    }

    @ParameterizedTest
    @EnumSource(names = {"PREPARED", "TARGET_COMMITTED", "BATCH_DONE", "FILE_MOVED"})
    void aLedgerLostInMidBatchLoadsTheFileOnce(Step step) throws IOException {
        drop(1).run();
        drop(2);
        copyAt(step, data.root(), folder.resolve("crashed"));
        delete("");
        Files.move(folder.resolve("crashed"), data.root());
        delete(STATE);

        data.run();
        drop(2).run();

        assertAlsoAfterALossAndARebuild("1", "2");
    }

    @ParameterizedTest
    @EnumSource(names = {"PREPARED", "TARGET_COMMITTED"})
    void aLedgerLostInMidReplayLoadsTheRowOnce(Step step) throws IOException {
        data.drop("shop/item_1.csv", "id,qty\n1,1\nx,1\n").run();
        data.edit("datasets/replay/shop/item_1.replay.csv", "x", "2");
        copyAt(step, data.root(), folder.resolve("crashed"), "replay");
        delete("");
        Files.move(folder.resolve("crashed"), data.root());
        delete(STATE);

        data.run("replay");

        assertThat(data.files("datasets/replay")).isEmpty();
        assertAlsoAfterALossAndARebuild("1", "2");
    }

    @ParameterizedTest
    @EnumSource(names = {"FILES_CLAIMED", "PREPARED", "FILE_MOVED"})
    void anOldLedgerCatchesUpByItself(Step backedUpAt) throws IOException {
        data.drop("shop/item_1.csv", "id,qty\n1,1\nx,1\ny,2\n");
        copyAt(backedUpAt, path(STATE), folder.resolve("backup"));
        data.edit("datasets/replay/shop/item_1.replay.csv", "x", "5").run("replay");
        drop(2).drop("shop/other_1.csv", "id\n1\n").run();
        delete(STATE);
        Files.move(folder.resolve("backup"), path(STATE));

        assertThat(drop(2, 3).drop("shop/other_1.csv", "id\n1\n").run().err()).contains("has caught up");
        data.edit("datasets/replay/shop/item_1.replay.csv", "y,", "6,").run("replay");

        assertThat(data.rows("shop.other", "id")).containsExactly("1");
        assertAlsoAfterALossAndARebuild("1", "2", "3", "5", "6");
    }

    @Test
    void aFailedFileStillHaltsItsTableAndItsValuesAreNotInTheJournal() throws IOException {
        set("onError: STOP");
        data.drop("shop/item_1.csv", "id,qty\nzq7Xw,1\n").run(1);
        delete(STATE);

        assertThat(drop(2).run(1).err()).contains("onError: STOP");
        data.edit("datasets/unresolved/shop/item_1.csv", "zq7Xw", "1").run("retry");
        data.run();

        for (String record : data.files(JOURNAL)) {
            assertThat(data.read(JOURNAL + "/" + record)).doesNotContain("zq7Xw");
        }
        assertAlsoAfterALossAndARebuild("1", "2");
    }

    @Test
    void aTableLostWithTheLedgerComesBackFromTheArchive() throws IOException {
        drop(1).run();
        drop(2).run();
        delete(TABLE_FOLDER);
        delete(STATE);

        data.run("rebuild", ITEM);

        assertAlsoAfterALossAndARebuild("1", "2");
    }

    @Test
    void aDeletedJournalIsWrittenAnewByTheNextBatch() throws IOException {
        drop(1).run();
        delete(JOURNAL);
        drop(2).run();

        assertAlsoAfterALossAndARebuild("1", "2");
    }

    @Test
    void aDamagedRecordIsNamedAndWithoutItARebuildRefusesToLoseRows() throws IOException {
        drop(1).run();
        drop(2).run();
        drop(3).run();
        delete(STATE);
        data.write(JOURNAL + "/00000002.jsonl", "{\"vers");

        assertThat(data.run(1).err()).contains("00000002.jsonl is damaged");
        delete(JOURNAL + "/00000002.jsonl");

        assertThat(data.run(1, "rebuild", ITEM).err()).contains("lacks some of its batches");
        assertThat(ids()).containsExactly("1", "2", "3");
    }

    /** Runs a command, and copies a folder as it is at that step. */
    private void copyAt(Step wanted, Path from, Path to, String... command) {
        RunListener copier = new RunListener() {
            @Override
            public void reached(Step step) {
                try {
                    if (step == wanted && !Files.exists(to)) {
                        CrashHarness.copy(from, to);
                    }
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        };
        assertThat(data.attempt(copier, command).exitCode()).isZero();
    }

    private List<LedgerFile> files() throws IOException {
        try (Ledger ledger = Ledger.openForReading(path(STATE))) {
            return LongStream.rangeClosed(1, 4).mapToObj(ledger.files()::get).toList();
        }
    }

    private void assertAlsoAfterALossAndARebuild(String... ids) throws IOException {
        assertThat(ids()).containsExactly(ids);
        delete(STATE);
        data.run("rebuild", ITEM);
        assertThat(ids()).containsExactly(ids);
    }
}
