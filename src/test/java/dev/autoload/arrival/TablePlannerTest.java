package dev.autoload.arrival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Outcome;
import dev.autoload.support.Packed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablePlannerTest extends WaitingFilesFixture {
    @Test
    void plansAgainstTheFilesThatTheLedgerHas() throws IOException {
        data.drop("shop/item_20240101.csv", "id\n1\n");
        archive(queue().get(0));
        data.drop("shop/item_20240101.csv", "id\n1\n").drop("shop/item_20240102.csv", "id\n2\n");

        assertThat(plan()).extracting(PlannedFile::outcome).containsExactly(Outcome.DUPLICATE, Outcome.PENDING);
    }

    @Test
    void leavesOutAFileThatHasVanished() throws IOException {
        data.drop("shop/item_20240101.csv", "id\n1\n").drop("shop/item_20240102.csv", "id\n2\n");
        List<WaitingFile> queue = queue();
        Files.delete(data.root().resolve("incoming/shop/item_20240101.csv"));

        assertThat(new TablePlanner(ledger, log, ITEM).of(queue, rules()))
                .extracting(planned -> planned.file().lineageName())
                .containsExactly("item_20240102.csv");
        assertThat(notices()).singleElement().asString().contains("item_20240101.csv vanished");
    }

    @Test
    void holdsAnArchiveThatNoLongerBringsTheTablesRows() throws IOException {
        data.spec("shop.item", "attributes: [{name: id, type: long}]")
                .drop("shop/day_20240101.zip", Packed.zip("item.csv", "id\n1\n"));
        archive(queue().get(0));
        data.drop("shop/day_20240101.zip", Packed.zip("sale.csv", "no\n2\n"));

        assertThat(plan()).singleElement().matches(planned -> planned.file().isGap() && planned.hold() != null);
    }
}
