package dev.autoload.arrival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Delivery;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GrownFilesTest extends WaitingFilesFixture {
    private static final String ARCHIVED = "datasets/archive/shop/item.csv";

    private GrownFiles grown;
    private long delivery;

    @BeforeEach
    void archiveAFile() throws IOException {
        data.drop("shop/item.csv", "id\n1\n");
        delivery = archive(queue().get(0));
        grown = new GrownFiles(ledger, areas(), report, RunListener.NONE);
    }

    @Test
    void findingAndAnnouncingChangeNothing() throws IOException {
        data.write(ARCHIVED, "id\n1\n2\n");
        grown.announce(grown.findRecent(Scope.ALL, false));

        assertThat(notices()).singleElement().asString().contains("Its writer went on");
        assertThat(data.files("datasets/stage")).isEmpty();
        assertThat(ledger.deliveries().get(delivery).state()).isEqualTo(Delivery.State.ARCHIVED);
    }

    @Test
    void aFileThatGrewWaitsInStageAgain() throws IOException {
        data.write(ARCHIVED, "id\n1\n2\n");
        grown.restage(grown.findAll(Scope.ALL));

        assertThat(data.files("datasets/stage")).containsExactly("shop/item.csv");
        assertThat(ledger.deliveries().get(delivery).state()).isEqualTo(Delivery.State.WAITING);
    }

    @Test
    void aFileThatWasEditedOrIsOutOfScopeHasNotGrown() throws IOException {
        assertThat(grown.findAll(Scope.ALL)).isEmpty();
        data.write(ARCHIVED, "id\n7\n2\n");
        assertThat(grown.findAll(Scope.ALL)).isEmpty();
        data.write(ARCHIVED, "id\n1\n2\n");
        assertThat(grown.findAll(new Scope(List.of("other"), List.of()))).isEmpty();
    }

    @Test
    void aGrownFileStaysWhileALaterOneOfItsNameIsInStage() throws IOException {
        data.write(ARCHIVED, "id\n1\n2\n").write("datasets/stage/shop/item.csv", "id\n9\n");
        grown.restage(grown.findAll(Scope.ALL));

        assertThat(data.read("datasets/stage/shop/item.csv")).isEqualTo("id\n9\n");
        assertThat(ledger.deliveries().get(delivery).state()).isEqualTo(Delivery.State.ARCHIVED);
        assertThat(notices()).isEmpty();
    }

    @Test
    void finishesAMoveThatTheLedgerNeverHeardOf() throws IOException {
        Files.delete(data.root().resolve(ARCHIVED));
        data.write("datasets/stage/shop/item.csv", "id\n1\n2\n");
        grown.restage(grown.findAll(Scope.ALL));

        assertThat(ledger.deliveries().get(delivery).state()).isEqualTo(Delivery.State.WAITING);
    }
}
