package dev.autoload.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.arrival.WaitingFilesFixture;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.io.Location;
import dev.autoload.support.Shipped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.Test;

class PreviewerTest extends WaitingFilesFixture {
    /** Previews the files with a forecast that cannot be had, as when the ledger is damaged. */
    private List<Previewed> preview(String... paths) throws IOException {
        List<Previewed> seen = new ArrayList<>();
        IOSupplier<Forecast> damaged = () -> {
            throw new IOException("no ledger");
        };
        new Previewer(project(), damaged, seen::add)
                .visit(Stream.of(paths)
                        .map(path -> new Previewer.Named(
                                path, Location.of(data.root().resolve(path))))
                        .toList());
        return seen;
    }

    @Test
    void onlyAFileInIncomingNeedsTheLedger() throws IOException {
        data.drop("shop/item.csv", "id\n1\n").write("item.csv", "id\n1\n");

        assertThat(preview("incoming/shop/item.csv", "item.csv"))
                .satisfiesExactly(
                        landed -> assertThat(landed.failure().message()).contains("no ledger"),
                        outside -> assertThat(outside.preview().result().accepted())
                                .isOne());
    }

    @Test
    void saysWhyARunWouldPassAFileOver() throws IOException {
        data.drop("shop/.item.csv", "id\n1\n").write("item.dump", "id\n1\n");
        String delivery = new Shipped(data).land(Manifest.Strategy.APPEND, "{'id':1}\n");

        assertThat(preview("incoming/shop/.item.csv", "item.dump", "incoming/shop/" + delivery + "/part-0.jsonl"))
                .extracting(file -> file.routing().get(0).message())
                .satisfiesExactly(
                        hidden -> assertThat(hidden).contains("leaves it alone"),
                        unknown -> assertThat(unknown).contains("this extension"),
                        part -> assertThat(part).contains("name the manifest"));
    }
}
