package dev.autoload.acceptance.crashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.CrashHarness;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.ItemsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables and ledgers that are deleted, restored or moved. */
class LostStateTest extends ItemsFixture {
    LostStateTest(@TempDir Path folder) throws IOException {
        super(folder);
    }

    private static final String STATE = "datasets/.autoload";

    @Test
    void aDeletedTableForgetsItsFilesAndIsNotReloadedUnasked() throws IOException {
        drop(1, 2).run();
        delete(TABLE_FOLDER);

        assertThat(data.run().err()).contains("The table was deleted");
        assertThat(path(TABLE_FOLDER)).doesNotExist();
        drop(1).run();
        assertThat(ids()).containsExactly("1");
    }

    @Test
    void aRebuildThatFindsItsTableGoneDoesNotAdviseItself() throws IOException {
        drop(1, 2).run();
        delete(TABLE_FOLDER);

        assertThat(data.run("rebuild", "--all").err())
                .contains("The table was deleted")
                .doesNotContain("autoload rebuild");
        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aTableThatComesBackKnowsItsFilesAgain() throws IOException {
        drop(1).run();
        Files.move(path(TABLE_FOLDER), folder.resolve("away"));
        data.run();
        Files.move(folder.resolve("away"), path(TABLE_FOLDER));

        drop(1, 2).run();

        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aTableRestoredFromABackupIsHeldUntilItIsRebuilt() throws IOException {
        drop(1).run();
        CrashHarness.copy(path(TABLE_FOLDER), folder.resolve("backup"));
        drop(2).run();
        delete(TABLE_FOLDER);
        Files.move(folder.resolve("backup"), path(TABLE_FOLDER));

        assertThat(drop(3).run(1).err()).contains("autoload rebuild shop.item");
        data.run("rebuild", ITEM);
        data.run();
        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeletedLedgerIsRebuiltFromTheJournalOrElseTheAudit(boolean hasJournal) throws IOException {
        drop(1, 2).run();
        delete(STATE);
        if (!hasJournal) {
            delete("datasets/journal");
        }
        data.write("datasets/ingesting/shop/item_9.csv", "id,qty\n9,1\n");

        assertThat(drop(2, 3).run(1).err()).contains("The ledger was missing", "no record of it");

        assertThat(audited())
                .containsExactly(
                        "item_1.csv|LOADED",
                        "item_2.csv|DUPLICATE",
                        "item_2.csv|LOADED",
                        "item_3.csv|LOADED",
                        "item_9.csv|FAILED");
        data.run("rebuild", ITEM);
        assertThat(ids()).containsExactly("1", "2", "3");
    }

    @Test
    void aLedgerDeletedTwiceStillFindsEachArchivedFile() throws IOException {
        data.drop("shop/plan.png", "picture").run(1);
        drop(1).run();
        delete(STATE);
        drop(2).run();
        delete(STATE);

        data.run("rebuild", ITEM);

        assertThat(ids()).containsExactly("1", "2");
    }

    @Test
    void aRestoredLedgerWithoutAJournalStopsThePipelineUntilItHasCaughtUp() throws IOException {
        drop(1).drop("shop/plan.png", "picture").run(1);
        CrashHarness.copy(path(STATE), folder.resolve("backup"));
        drop(2).run();
        delete(STATE);
        delete("datasets/journal");
        Files.move(folder.resolve("backup"), path(STATE));

        data.run("dismiss", "plan.png");
        assertThat(drop(2, 3).run(1).err()).contains("which the ledger does not know");
        assertThat(data.run("pipeline", "start", ITEM).out()).contains("caught up");
        data.run();

        assertThat(ids()).containsExactly("1", "2", "3");
        assertThat(audited()).contains("plan.png|DISMISSED", "item_2.csv|DUPLICATE", "item_3.csv|LOADED");
    }

    @Test
    void aMovedDirectoryKeepsWorking() throws IOException {
        drop(1).drop("shop/item_2.csv", "id,qty\n2,1\nx,1\n").run();
        drop(1, 3);
        DataDirectory moved = new DataDirectory(Files.move(data.root(), folder.resolve("élan 100% #2?")));

        moved.run();
        moved.edit("datasets/replay/shop/item_2.replay.csv", "x,1", "4,1").run("replay");
        moved.run("rebuild", ITEM);

        assertThat(moved.rows(ITEM, "id")).containsExactly("1", "2", "3", "4");
    }
}
