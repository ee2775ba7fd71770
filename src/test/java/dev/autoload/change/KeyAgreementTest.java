package dev.autoload.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.arrival.WaitingFilesFixture;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.feed.Feed;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.spec.TableSpec;
import dev.autoload.support.Debezium;
import dev.autoload.support.Shipped;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyAgreementTest extends WaitingFilesFixture {
    private void checkUnder(String... key) throws IOException {
        TableSpec spec = rules().spec();
        new KeyAgreement(log, spec, ChangeRules.under(spec, List.of(key)))
                .check(Feed.toInfer(areas(), queue().get(0), spec));
    }

    @Test
    void aSourceMustFollowTheTableByItsKey() throws IOException {
        new Shipped(data).land(Manifest.Strategy.CHANGES, "");

        assertThatCode(() -> checkUnder("id")).doesNotThrowAnyException();
        assertThatThrownBy(() -> checkUnder("qty")).hasMessageContaining("the source shop follows it by [id]");
    }

    @Test
    void eventsThatNameAnotherKeyFailACopyAndWarnALog() throws IOException {
        String event = Debezium.of("item").insert(1, "{'id':1}").strip();
        Debezium.configure(data, "qualifiedNames: false")
                .drop("shop/1.jsonl", "{\"key\":{\"id\":1},\"value\":" + event + "}\n");

        assertThatThrownBy(() -> checkUnder("qty")).hasMessageContaining("1.jsonl names the key [id]");
        checkUnder();
        assertThat(notices()).singleElement().asString().contains("its events now name [id]");
    }
}
