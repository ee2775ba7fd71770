package dev.autoload.arrival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.landing.Landed;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.Scope;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StagerTest extends WaitingFilesFixture {
    private Stager stager() {
        return new Stager(project(), report, Scope.ALL, RoundLimits.TO_THE_END);
    }

    @Test
    void aFileWaitsForItsMarkerWhichGoesWithIt() throws IOException {
        data.spec("shop.item", "attributes: [{name: id, type: long}]\nmetadata: {ack: ok}")
                .drop("shop/item_1.csv", "id\n1\n")
                .drop("shop/item_1.ok", "")
                .drop("shop/item_2.csv", "id\n2\n");
        Stager stager = stager();
        stager.stage(stager.ready(), RunListener.NONE);

        assertThat(data.files("datasets/stage")).containsExactly("shop/item_1.csv");
        assertThat(data.files("incoming")).containsExactly("shop/item_2.csv");
        assertThat(notices()).singleElement().asString().contains("Waits for its .ok marker");
    }

    @Test
    void aFileStaysWhileAnEarlierOneOfItsNameIsInStage() throws IOException {
        data.write("datasets/stage/shop/item.csv", "id\n1\n").drop("shop/item.csv", "id\n2\n");
        Stager stager = stager();
        List<Landed> ready = stager.ready();

        assertThat(stager.anyBlocked(ready)).isTrue();
        assertThat(stager.stage(ready, RunListener.NONE)).isEmpty();
        assertThat(data.read("datasets/stage/shop/item.csv")).isEqualTo("id\n1\n");
    }
}
